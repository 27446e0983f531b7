#include "physics/core/parallel.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/deformables.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

namespace polhode {

/// Cloth that meets itself, and resists bending.
class FoldingTest : public QObject {
    Q_OBJECT

    /// A strip 0.2 m long and of 20 g/m^2, lying level, whose first two columns are pinned.
    static Scene cantilever(int nodes, double bendingStiffness) {
        Scene scene;
        SoftBody& strip = test::addSheet(scene, 2, 0);
        strip.form =
            Cloth{.size = {0.2, 0.05}, .nodes = {nodes, 2}, .bendingStiffness = bendingStiffness};
        strip.mass = 2e-4;
        strip.stiffness = 2;
        strip.pinned = std::vector{0, 1, nodes, nodes + 1};
        return scene;
    }

private Q_SLOTS:
    void aHeapHasNoTriangleThroughAnother() {
        for (const bool inextensible : {false, true}) {
            Simulation simulation(test::clothFallingInAHeap(16, inextensible));
            for (int k = 1; k <= 40; ++k) {
                const Frame frame = simulation.sample(0.025 * k);
                QCOMPARE(test::crossingsIn(frame), 0);
                if (k == 20) { // later, rounding decides which way its folds fall
                    // A sheet that only toppled over would still span its metre.
                    QCOMPARE_LT(frame.softBodies[0].extent.tail<2>().norm(), 0.8);
                }
            }
            const Frame after = simulation.frame();
            QCOMPARE_LT(after.softBodies[0].centerOfMass.z(), 0.11);
            VERIFY_NEAR(after.world.residual(), 0, 0.01 * after.world.ledger.lost());
        }
    }

    void aFoldedHalfLiesOneThicknessAboveTheOther() {
        Scene scene;
        SoftBody& sheet =
            test::addDeformable(scene, Cloth{{0.6, 0.1}, {21, 4}}, Vec3::Zero(), 0.03, 300);
        sheet.thickness = 0.003;
        std::vector<int> pins;
        for (int node = 0; node < 21 * 4; ++node) {
            const int column = node % 21;
            const int row = node / 21;
            sheet.nodePositions.emplace_back(0.03 * std::min(column, 21 - column), row * 0.1 / 3,
                                             column > 10 ? 0.03 : 0);
            if (column <= 10) {
                pins.push_back(node);
            }
        }
        sheet.pinned = pins;
        VERIFY_NEAR(Simulation(scene).sample(0.4).softBodies[0].node(21 + 18).z(), 0.003, 1e-4);
    }

    void aCopyOfAHeapGoesOnAlike() {
        Simulation simulation(test::clothFallingInAHeap(12, false));
        simulation.sample(0.4);
        Simulation copy = simulation;
        for (int k = 1; k < 20; ++k) {
            simulation.sample(0.4 + 0.00713 * k);
        }
        QVERIFY(simulation.sample(0.6).softBodies[0].offsets ==
                copy.sample(0.6).softBodies[0].offsets);
    }

    void threadsChangeNoBit() {
        Scene scene = test::clothFallingInAHeap(57, false);
        scene.softBodies[0].pose.position.z() = 0.535;
        scene.softBodies[0].velocity.z() = -3;
        const Frame alone = Simulation(scene).sample(0.06);
        useThreads(0);
        const Frame shared = Simulation(scene).sample(0.06);
        useThreads(1);
        QCOMPARE(alone.world.contacts, 2); // with the floor, and with itself
        QVERIFY(shared.softBodies[0].offsets == alone.softBodies[0].offsets);
        QVERIFY(shared.world == alone.world);
    }

    void aThickClothDoesNotPushItselfApart() {
        Scene scene;
        scene.world.gravity.setZero();
        test::addSheet(scene, 20, 0).thickness = 0.2;
        VERIFY_NEAR(Simulation(scene).sample(0.05).world.total(), 0, 1e-6);
    }

    // The tip droops by q L^4 / (8 B). The clamp is midway between the pinned columns.
    void aCantileverDroopsAsABeamDoes() {
        for (const int nodes : {11, 21}) {
            Scene scene = cantilever(nodes, 0.01);
            scene.world.airDensity = 300;
            scene.softBodies[0].dampingRatio = 1;
            const double length = 0.2 - 0.1 / (nodes - 1);
            const double droop = 0.02 * 9.81 * std::pow(length, 4) / (8 * 0.01);
            const Frame after = Simulation(scene).sample(0.6);
            VERIFY_NEAR(after.softBodies[0].node(nodes - 1).z(), -droop, 0.01 * droop);
            VERIFY_NEAR(after.world.residual(), 0, 0.01 * after.softBodies[0].elastic);
        }
    }

    void aBentSheetTurnsFreely() {
        Scene scene = cantilever(9, 1e-4);
        scene.world.gravity.setZero();
        SoftBody& strip = scene.softBodies[0];
        strip.pinned = PinPattern::None;
        for (const Vec3& rest : meshOf(strip).rest) {
            const double angle = rest.x() / 0.1;
            strip.nodePositions.emplace_back(0.1 * std::sin(angle), 0.1 * std::cos(angle),
                                             rest.z());
            strip.nodeVelocities.emplace_back(Vec3(1, 2, 5).cross(strip.nodePositions.back()));
        }
        Simulation simulation(scene);
        const WorldSample start = simulation.sample(0).world;
        const WorldSample after = simulation.sample(0.5).world;
        QVERIFY(after.ledger.damping() > 0);
        VERIFY_NEAR((after.angularMomentum - start.angularMomentum).norm(), 0,
                    1e-4 * start.angularMomentum.norm());
        VERIFY_NEAR(after.residual(), 0, 0.01 * start.elastic);
    }

    void aBendingStiffnessThatNeedsAbsurdStepsIsRefused() {
        const QString error = test::inputErrorOf([] { Simulation{cantilever(21, 1e4)}; });
        QVERIFY2(error.startsWith("soft.bending_stiffness"), qPrintable(error));
    }
};

POLHODE_TEST(FoldingTest);

} // namespace polhode

#include "folding_test.moc"
