#include "physics/core/simd.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/deformables.h"
#include "tests/support/test.h"

#include <QScopeGuard>

#include <algorithm>

namespace polhode::test {

/// The kernels of `vectorised` must give the same bits with AVX2 as without.
class InstructionSetTest : public QObject {
    Q_OBJECT

    static Scene stiffFlag() {
        Scene scene = flagInWind(11, false);
        std::get<Cloth>(scene.softBodies[0].form).bendingStiffness = 1e-4;
        return scene;
    }

    static Scene fastPile() {
        Scene scene = tumblingBoxes(125);
        scene.world.accuracy = Accuracy::Fast;
        return scene;
    }

    static Scene cluster() {
        Scene scene{.world = {.gravity = Vec3::Zero()}};
        scene.world.gravitation = 1;
        for (int k = 0; k < 11; ++k) {
            addBody(scene, Sphere{0.01}, Vec3(k, k * k % 7, k % 3));
        }
        return scene;
    }

private Q_SLOTS:
    void avx2ChangesNoBit() {
        if (!usesAvx2) {
            QSKIP("only the baseline kernels can run here");
        }
        for (const Scene& scene :
             {stiffFlag(), clothFallingInAHeap(13, false), clothFallingInAHeap(13, true),
              fastPile(), tumblingBoxes(27), chain(9), cluster()}) {
            const Frame wide = Simulation(scene).sample(0.7);
            usesAvx2 = false;
            const auto restore = qScopeGuard([] { usesAvx2 = true; });
            const Frame narrow = Simulation(scene).sample(0.7);
            QVERIFY(narrow.bodies == wide.bodies);
            QVERIFY(narrow.world == wide.world);
            QVERIFY(std::ranges::equal(narrow.softBodies, wide.softBodies, {}, &SoftSample::offsets,
                                       &SoftSample::offsets));
        }
    }
};

POLHODE_TEST(InstructionSetTest);

} // namespace polhode::test

#include "instruction_set_test.moc"
