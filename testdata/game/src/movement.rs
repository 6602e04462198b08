use bevy::prelude::*;

use crate::{Enemy, Phase, Player};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (steer, chase).in_set(Phase::Move));
}

fn steer(mut player: Single<&mut Transform, With<Player>>, time: Res<Time>) {
    player.translation.x += time.delta_secs();
}

fn chase(mut enemies: Query<&mut Transform, With<Enemy>>) {
    for mut enemy in &mut enemies {
        enemy.translation *= 0.99;
    }
}
