// Uses a program's own struct and a dynamic value together. Exits 0 if they agree.
#include <reflectdiff/describe.hpp>
#include <reflectdiff/migrate.hpp>
#include <reflectdiff/reflect.hpp>

struct Player {
    int health = 100;
};
REFLECTDIFF_DESCRIBE(Player, health);

int main() {
    using namespace reflectdiff;
    const reflect::Schema& schema = schema_of<Player>();
    Player player;
    const Snapshot saved = migrate(to_snapshot(player), schema, schema).snapshot;
    const Snapshot edited = reflect::Editor(saved, schema).set("health", 75).result();
    apply(diff(saved, edited, schema).patch(), player);
    return player.health == 75 ? 0 : 1;
}
