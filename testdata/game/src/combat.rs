use bevy::{ecs::system::SystemParam, prelude::*};

use super::*;

pub struct CombatPlugin;

impl Plugin for CombatPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, ((poison, regenerate), lose).chain().in_set(Phase::Fight))
            .add_observer(|added: On<Add, Enemy>, mut commands: Commands| {
                commands.entity(added.entity).insert(Health(10));
            });
        #[cfg(feature = "cheats")]
        app.add_systems(Update, heal_player.after(Phase::Fight));
    }
}

#[derive(Component)]
struct Health(i32);

#[derive(SystemParam)]
struct Living<'w, 's> {
    health: Query<'w, 's, &'static mut Health>,
}

fn poison(mut living: Living) {
    living.health.iter_mut().for_each(|mut health| health.0 -= 2);
}

fn regenerate(mut living: Living) {
    living.health.iter_mut().for_each(|mut health| health.0 += 1);
}

fn lose(player: Single<&Health, With<Player>>, mut next: ResMut<NextState<Screen>>) {
    if player.0 <= 0 {
        next.set(Screen::Title);
    }
}

#[cfg(feature = "cheats")]
fn heal_player(mut player: Single<&mut Health, With<Player>>, enemies: Query<&Health, With<Enemy>>) {
    player.0 = enemies.iter().map(|health| health.0).sum();
}
