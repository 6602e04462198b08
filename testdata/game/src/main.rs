//! A small game for rcheck to read. It has three ambiguities, of which one is harmless.
use bevy::prelude::*;

mod combat;
mod movement;

#[derive(States, Debug, Default, Clone, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    Playing,
}

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
enum Phase {
    Move,
    Fight,
}

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Enemy;

fn main() {
    let phases = (Phase::Move, Phase::Fight).chain();
    App::new()
        .add_plugins((DefaultPlugins, movement::plugin, combat::CombatPlugin))
        .init_state::<Screen>()
        .configure_sets(Update, phases.run_if(in_state(Screen::Playing)))
        .add_systems(Update, start_on_key.run_if(in_state(Screen::Title)))
        .run();
}

fn start_on_key(keys: Res<ButtonInput<KeyCode>>, mut next: ResMut<NextState<Screen>>) {
    if keys.just_pressed(KeyCode::Space) {
        next.set(Screen::Playing);
    }
}
