#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/deformables.h"
#include "tests/support/test.h"

#include <QScopeGuard>

#include <algorithm>
#include <array>

namespace polhode::test {

#if defined(__x86_64__) && defined(__linux__)
/// The record that `__builtin_cpu_supports` reads. Compilers build its layout into their code, so
/// it cannot change.
struct ProcessorRecord {
    std::array<unsigned, 3> model;
    unsigned features;
};
extern volatile ProcessorRecord processorRecord asm("__cpu_model");
#endif

/// The kernels of `vectorised` must give the same bits with AVX2 as without.
class InstructionSetTest : public QObject {
    Q_OBJECT

    /// Returns whether the processor was thought to have AVX2 until now.
    [[gnu::noinline]] static bool claimAvx2([[maybe_unused]] bool has) {
#if defined(__x86_64__) && defined(__linux__)
        constexpr unsigned avx2Bit = 1U << 10U;
        const unsigned features = processorRecord.features;
        processorRecord.features = has ? features | avx2Bit : features & ~avx2Bit;
        return (features & avx2Bit) != 0;
#else
        return false;
#endif
    }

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
        for (const Scene& scene :
             {stiffFlag(), clothFallingInAHeap(13, false), clothFallingInAHeap(13, true),
              fastPile(), chain(9), cluster()}) {
            const Frame wide = Simulation(scene).sample(0.7);
            if (!claimAvx2(false)) {
                QSKIP("only the baseline kernels can run here");
            }
            const auto restore = qScopeGuard([] { claimAvx2(true); });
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
