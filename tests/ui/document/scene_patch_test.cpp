#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "ui/document/scene_patch.h"

#include <random>

namespace polhode::ui {

class ScenePatchTest : public QObject {
    Q_OBJECT

    static void editAtRandom(Scene& scene, std::mt19937& random) {
        const auto anyBody = [&]() -> Body& {
            return scene.bodies[random() % scene.bodies.size()];
        };
        switch (scene.bodies.empty() ? 0 : random() % 6) {
        case 0:
            scene.bodies.insert(scene.bodies.begin(), {.id = nextId(scene)});
            break;
        case 1:
            scene.tops.push_back({.id = nextId(scene)});
            break;
        case 2:
            removeThing(scene, anyBody().id);
            break;
        case 3:
            anyBody().pose.position.x() += 1;
            break;
        case 4:
            std::ranges::shuffle(scene.bodies, random);
            break;
        default:
            scene.world.airDensity += 1;
        }
    }

private Q_SLOTS:
    void anyEditGoesBothWays() {
        std::mt19937 random(3);
        for (int round = 0; round < 100; ++round) {
            const Scene before = test::ballAndBrick();
            Scene after = before;
            for (int edit = 0; edit < round % 12; ++edit) {
                editAtRandom(after, random);
            }
            const ScenePatch patch(before, after);
            QVERIFY(patch.apply(before) == after);
            QVERIFY(patch.revert(after) == before);
        }
    }

    void storesOnlyWhatChanged() {
        Scene before;
        for (int count = 0; count < 100; ++count) {
            before.bodies.push_back({.id = nextId(before)});
        }
        Scene after = before;
        after.bodies.erase(after.bodies.begin() + 3);
        after.bodies[50].name = "renamed";
        QCOMPARE(ScenePatch(before, after).size(), 3U);
    }
};

POLHODE_TEST(ScenePatchTest);

} // namespace polhode::ui

#include "scene_patch_test.moc"
