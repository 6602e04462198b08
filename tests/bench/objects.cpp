// Diffs two vectors of 100,000 described entities, against a hand-written loop that compares every pair. The two take
// turns, and each line gives the median of the rounds, in processor time over all threads.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <random>

#include "reflectdiff/describe.hpp"

namespace {

constexpr std::size_t entity_count = 100'000;
constexpr double most_times_the_loop = 5;

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend bool operator==(const Vec3&, const Vec3&) = default;
};
REFLECTDIFF_DESCRIBE(Vec3, x, y, z);

struct Creature {
    std::uint64_t id = 0;
    std::string name;
    Vec3 position;
    Vec3 velocity;
    std::int32_t health = 0;
    bool alive = true;

    friend bool operator==(const Creature&, const Creature&) = default;
};
REFLECTDIFF_DESCRIBE(Creature, id, name, position, velocity, health, alive);

/// It has no member that could be a key.
struct Particle {
    Vec3 position;
    Vec3 velocity;
    std::int32_t health = 0;

    friend bool operator==(const Particle&, const Particle&) = default;
};
REFLECTDIFF_DESCRIBE(Particle, position, velocity, health);

template <class Work>
double milliseconds_of(Work work) {
    const std::clock_t start = std::clock();
    work();
    return 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double median_of(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

template <class T>
std::vector<std::size_t> differing_pairs(const std::vector<T>& before, const std::vector<T>& after) {
    std::vector<std::size_t> differing;
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
        if (!(before[i] == after[i])) differing.push_back(i);
    }
    return differing;
}

/// Returns the diff's time as a multiple of the loop's, which always runs on `edited`, since it cannot follow a shift.
template <class T>
double race(const char* title, const std::vector<T>& before, const std::vector<T>& edited,
            const std::vector<T>& after) {
    constexpr int rounds = 51;
    std::vector<double> loop;
    std::vector<double> diff;
    std::vector<double> with_patch;
    std::size_t pairs = 0;
    std::size_t changes = 0;
    for (int round = 0; round < rounds; ++round) {
        loop.push_back(milliseconds_of([&] { pairs = differing_pairs(before, edited).size(); }));
        diff.push_back(milliseconds_of([&] { changes = reflectdiff::diff(before, after).size(); }));
    }
    for (int round = 0; round < 5; ++round)
        with_patch.push_back(milliseconds_of([&] { std::ignore = reflectdiff::diff(before, after).patch(); }));
    std::vector<T> patched = before;
    const reflectdiff::Patch patch = reflectdiff::diff(before, after).patch();
    const double applying = milliseconds_of([&] { reflectdiff::apply(patch, patched); });
    if (patched != after) throw reflectdiff::Error("the patch does not give the new entities");
    const double ratio = median_of(diff) / median_of(loop);
    std::printf(
        "%s\n  loop %.2f ms (%zu pairs), diff %.2f ms (%zu changes): %.1f times. With its patch %.1f ms; apply %.0f "
        "ms\n",
        title, median_of(loop), pairs, median_of(diff), changes, ratio, median_of(with_patch), applying);
    return ratio;
}

/// Every entity has the same chance of 1% to move or to be hurt.
template <class T>
std::vector<T> edited(std::vector<T> entities, std::mt19937& random) {
    for (T& entity : entities) {
        if (random() % 100 != 0) continue;
        if (random() % 2 == 0) {
            entity.position.x += entity.velocity.x + 1;
        } else {
            entity.health -= 7;
        }
    }
    return entities;
}

int run() {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> anywhere(-1000, 1000);
    const auto vector = [&] { return Vec3{anywhere(random), anywhere(random), anywhere(random)}; };
    std::vector<Creature> creatures;
    std::vector<Particle> particles;
    for (std::size_t i = 0; i < entity_count; ++i) {
        creatures.push_back({i + 1, "creature " + std::to_string(i % 500), vector(), vector(), 100});
        particles.push_back({vector(), vector(), 100});
    }
    const std::vector<Creature> hurt = edited(creatures, random);
    const double ratio = race("100,000 entities, 1% edited", creatures, hurt, hurt);

    std::vector<Creature> churned = hurt;
    std::erase_if(churned, [&](const Creature& /*creature*/) { return random() % 1000 == 0; });
    for (std::size_t i = 1; i <= 100; ++i) churned.push_back({entity_count + i, "spawn", vector(), vector(), 100});
    race("the same, with 0.1% despawned and as many spawned", creatures, hurt, churned);
    const std::vector<Particle> moved = edited(particles, random);
    race("100,000 particles with no key, 1% edited", particles, moved, moved);

    std::printf("%s: at most %.0f times the loop for the entities\n", ratio <= most_times_the_loop ? "met" : "MISSED",
                most_times_the_loop);
    return ratio <= most_times_the_loop ? 0 : 1;
}

}  // namespace

int main() {
    try {
        return run();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
