#include "physics/scene/things.h"
#include "tests/support/property/property.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "ui/document/editing/scene_patch.h"

#include <random>

namespace polhode::ui {

class ScenePatchTest : public QObject {
    Q_OBJECT

    static void editAtRandom(Scene& scene, test::Dice& dice) {
        const auto anyBody = [&]() -> Body& {
            return scene.bodies[dice.below(scene.bodies.size())];
        };
        switch (scene.bodies.empty() ? 0 : dice.below(6)) {
        case 0:
            scene.bodies.insert(scene.bodies.begin(), {.id = nextId(scene)});
            break;
        case 1:
            scene.tops.push_back({.id = nextId(scene)});
            break;
        case 2:
            removeThings(scene, {anyBody().id});
            break;
        case 3:
            anyBody().pose.position.x() += 1;
            break;
        case 4:
            std::ranges::shuffle(scene.bodies, std::mt19937(dice.bits()));
            break;
        default:
            scene.world.airDensity += 1;
        }
    }

private Q_SLOTS:
    void anyEditGoesBothWays() {
        VERIFY_NO_FAULT(test::faultInCases(100, [&](test::Dice& dice) {
            const Scene before = test::ballAndBrick();
            Scene after = before;
            for (std::size_t edits = dice.below(12); edits > 0; --edits) {
                editAtRandom(after, dice);
            }
            const ScenePatch patch(before, after);
            EXPECT(patch.apply(before) == after);
            EXPECT(patch.revert(after) == before);
        }));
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
