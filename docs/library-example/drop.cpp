#include <polhode/polhode.h>

#include <iostream>

int main() {
    try {
        polhode::Experiment drop("drop.polhode", {"ball.position.z=2 m"});
        for (int i = 0; i < 5; ++i) {
            drop.step(0.1);
            std::cout << drop.time() << " s: " << drop.read("ball.position.z") << " m\n";
        }
        if (const auto hit = drop.castRay({0, 0, 3}, {0, 0, -1})) {
            std::cout << hit->name << " is " << hit->distance << " m below\n";
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
