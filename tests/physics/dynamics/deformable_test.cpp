#include "physics/run/simulation/simulation.h"
#include "tests/support/deformables.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

namespace polhode {

/// Soft bodies by themselves.
class DeformableTest : public QObject {
    Q_OBJECT

    static constexpr int formKinds = 6;

    /// Its stiffness gives it about the same fastest mode, whatever its kind.
    static SoftBody& addKind(Scene& scene, int kind, double stiffness = 1) {
        const std::array<std::pair<SoftForm, double>, formKinds> kinds{{
            {Cloth{{0.5, 0.4}, {7, 9}}, 300},
            {Cloth{{0.5, 0.4}, {7, 9}, true}, 300},
            {SoftRing{0.2, 16}, 3000},
            {Lattice{{0.2, 0.2, 0.3}, {3, 3, 4}}, 1e4},
            {Lattice{{0.4, 0.02, 0.2}, {6, 1, 3}}, 3e4},
            {Lattice{{0.02, 0.02, 0.5}, {1, 1, 10}}, 1e6},
        }};
        const auto& [form, usual] = kinds[kind];
        return test::addDeformable(scene, form, Vec3::Zero(), 0.2, stiffness * usual);
    }

    static double farthestApart(const SoftSample& first, const SoftSample& second) {
        double farthest = 0;
        for (int i = 0; i < std::ssize(first.offsets); ++i) {
            farthest = std::max(farthest, (first.node(i) - second.node(i)).norm());
        }
        return farthest;
    }

private Q_SLOTS:
    void fallsAsARigidBodyDoes() {
        for (int kind = 0; kind < formKinds; ++kind) {
            Scene scene;
            addKind(scene, kind).velocity = {1, 0, 2};
            const Frame frame = Simulation(scene).sample(0.3337);
            VERIFY_NEAR(frame.softBodies[0].centerOfMass.z(),
                        2 * 0.3337 - 9.81 * square(0.3337) / 2, 1e-9);
            VERIFY_NEAR(frame.softBodies[0].velocity.z(), 2 - 9.81 * 0.3337, 1e-9);
            VERIFY_NEAR(frame.world.residual(), 0, 1e-6);
        }
    }

    void movesAlikeFarFromTheOrigin() {
        for (int kind = 0; kind < formKinds; ++kind) {
            Scene near;
            test::addScenery(near, Plane{}, {0, 0, -0.3});
            SoftBody& body = addKind(near, kind);
            body.pose.orientation = turnAbout(Vec3(0.6, 0.8, 0), 0.8);
            body.velocity = {0.5, 0, -1};
            Scene far = near;
            const Vec3 shift(100, -100, 100);
            far.bodies[0].pose.position += shift;
            far.softBodies[0].pose.position += shift;
            SoftSample moved = Simulation(far).sample(0.15).softBodies[0];
            moved.centerOfMass -= shift;
            VERIFY_NEAR(farthestApart(moved, Simulation(near).sample(0.15).softBodies[0]), 0, 1e-5);
        }
    }

    void lookingChangesNothing() {
        Scene scene = test::flagInWind(8, true);
        test::addBody(scene, Sphere{0.1}, {0, -0.3, 0}).rigidbody->velocity = {0, 2, 1};
        Simulation watched(scene);
        for (int k = 0; k < 100; ++k) {
            watched.sample(k * 0.00293);
        }
        QVERIFY(watched.sample(0.3).softBodies[0].offsets ==
                Simulation(scene).sample(0.3).softBodies[0].offsets);
    }

    void recoversFromAViolentYank() {
        for (int kind = 0; kind < formKinds; ++kind) {
            Scene scene;
            scene.world.airDensity = 1.2;
            SoftBody& body = addKind(scene, kind);
            body.pinned = kind == 2 ? Pins(std::vector{3, 4, 5}) : PinPattern::Top;
            body.dampingRatio = 0.5;
            const SoftSample calm = Simulation(scene).sample(2).softBodies[0];
            Simulation simulation(scene);
            for (const double side : {1, -1, 1}) {
                simulation.apply(HoldNode{body.id, 0, Vec3(50 * side, 20, -30)});
                simulation.sample(simulation.time() + 0.15);
            }
            simulation.apply(LetGo{});
            const Frame after = simulation.sample(4);
            const double work = after.world.ledger.hand();
            const QByteArray which = QByteArray::number(kind);
            QVERIFY2(work > 1, which);
            QVERIFY2(std::abs(after.world.residual()) < 0.03 * work,
                     which + " " + QByteArray::number(after.world.residual() / work));
            // It may still swing, but no spring is left strained.
            QVERIFY2(after.softBodies[0].elastic < calm.elastic + 2e-3 * work, which);
        }
    }

    void noStiffnessOrDampingExplodes() {
        test::Dice dice(7);
        for (int kind = 0; kind < formKinds; ++kind) {
            for (const double stiffness : {1e-4, 0.03, 1.0, 100.0}) {
                for (const double damping : {0.0, 0.003, 0.05, 0.3, 2.0, 10.0}) {
                    Scene scene;
                    test::addScenery(scene, Plane{}, {0, 0, -0.33});
                    SoftBody& body = addKind(scene, kind, stiffness);
                    body.dampingRatio = damping;
                    body.pose.orientation = dice.orientation();
                    body.velocity = {0, 0, -3};
                    const Frame frame = Simulation(scene).sample(stiffness > 1 ? 0.1 : 0.3);
                    const double gain = frame.world.total() - frame.world.startingEnergy;
                    const double residual = frame.world.residual();
                    QVERIFY2(gain < 0.01 && std::abs(residual) < 0.1,
                             qPrintable(QString("%1 %2 %3: %4 %5")
                                            .arg(kind)
                                            .arg(stiffness)
                                            .arg(damping)
                                            .arg(gain)
                                            .arg(frame.world.residual())));
                }
            }
        }
    }

    void aCrushedBlockSpringsBack() {
        for (const int depth : {1, 5}) {
            Scene scene;
            scene.world.planar = depth == 1;
            test::addScenery(scene, Plane{});
            SoftBody& jelly = test::addDeformable(
                scene, Lattice{Vec3::Constant(0.12), {5, depth, 5}}, {0, 0, 0.1}, 1.7, 1e4);
            jelly.pose.orientation = turnAbout(Vec3::UnitY(), 0.35);
            jelly.velocity = {0, 0, -3};
            const Frame after = Simulation(scene).sample(3);
            VERIFY_NEAR(after.softBodies[0].centerOfMass.z(), 0.056, 0.004);
            QVERIFY(after.world.ledger.impact() > 0);
            VERIFY_NEAR(after.world.residual(), 0, 0.01 * after.world.ledger.lost());
        }
    }

    void aFlagKeepsItsLedger() {
        for (const bool inextensible : {false, true}) {
            const WorldSample world =
                Simulation(test::flagInWind(16, inextensible)).sample(2).world;
            QVERIFY(world.ledger.air() > 0.1 && world.ledger.drive() > 0);
            VERIFY_NEAR(world.residual(), 0, 0.01 * world.ledger.lost());
        }
    }

    void aStiffnessThatNeedsAbsurdStepsIsRefused() {
        Scene scene;
        addKind(scene, 3, 1e9);
        const QString error = test::inputErrorOf([&] { Simulation{scene}; });
        QVERIFY2(error.startsWith("soft.stiffness") && error.contains("limit is 1e-06 s"),
                 qPrintable(error));
    }

    void cutsAndPinsApplyWhereTheNodesAre() {
        Scene scene;
        SoftBody& rod = addKind(scene, 5);
        rod.pinned = PinPattern::Top;
        rod.dampingRatio = 1;
        Simulation simulation(scene);
        const SoftSample hung = simulation.sample(0.5).softBodies[0];
        VERIFY_NEAR(hung.pinForce.z(), -0.2 * 9.81, 1e-6);
        rod.cuts = {{5, 4}};
        simulation.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        QCOMPARE(farthestApart(simulation.frame().softBodies[0], hung), 0.0);
        const Frame after = simulation.sample(1);
        VERIFY_NEAR(after.softBodies[0].pinForce.z(), -0.1 * 9.81, 1e-6);
        VERIFY_NEAR(after.softBodies[0].extent.z(), hung.extent.z() + 9.81 / 8, 2e-3);
        // The half that is cut off falls from rest, and the other half is at rest again.
        VERIFY_NEAR(after.softBodies[0].velocity.z(), -9.81 / 4, 1e-6);
        VERIFY_NEAR(after.world.residual(), 0, 1e-5);
    }

    void aBodyThatIsUnpinnedFallsFromRest() {
        Scene scene;
        SoftBody& rod = addKind(scene, 5);
        rod.pinned = PinPattern::Top;
        rod.dampingRatio = 1;
        Simulation simulation(scene);
        const SoftSample hung = simulation.sample(0.5).softBodies[0];
        rod.pinned = PinPattern::None;
        simulation.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        const SoftSample after = simulation.sample(1).softBodies[0];
        VERIFY_NEAR(after.velocity.z(), hung.velocity.z() - 9.81 / 2, 1e-6);
        VERIFY_NEAR(after.centerOfMass.z(), hung.centerOfMass.z() - 9.81 / 8, 1e-6);
    }

    void aCommandActsFromItsOwnInstant() {
        Scene scene;
        const Id id = addKind(scene, 0).id;
        Simulation simulation(scene);
        const auto velocityAt = [&](double time) {
            return simulation.sample(time).softBodies[0].velocity;
        };
        velocityAt(0.1);
        simulation.apply(SetMotion{.id = id, .velocity = Vec3::Zero()});
        VERIFY_NEAR(velocityAt(0.2).z(), -0.981, 1e-6);
        simulation.apply(HoldNode{.id = id, .force = {0.2, 0, 0}});
        VERIFY_NEAR(velocityAt(0.3).x(), 0.1, 1e-6);
        simulation.apply(LetGo{});
        VERIFY_NEAR(velocityAt(0.4).x(), 0.1, 1e-6);
    }

    void blowingBringsAirUntilItStops() {
        Scene scene;
        scene.world.gravity.setZero();
        addKind(scene, 0).pinned = PinPattern::All;
        Simulation simulation(scene);
        simulation.apply(Blow{{0, -4, 0}});
        VERIFY_NEAR(simulation.sample(0.01).softBodies[0].pinForce.y(), -0.6 * 1.2 * 0.2 * 16,
                    1e-5);
        simulation.apply(LetGo{});
        VERIFY_NEAR(simulation.sample(0.02).softBodies[0].pinForce.y(), 0, 1e-12);
    }

    void windBlowsAlongAClothInAPlanarWorld() {
        Scene scene;
        scene.world = {.gravity = Vec3::Zero(), .planar = true};
        addKind(scene, 0).pinned = PinPattern::All;
        Simulation simulation(scene);
        simulation.apply(Blow{{3, 0, 4}});
        const Vec3 drag = 0.1 * 0.6 * 1.2 * 0.2 * 5 * Vec3(3, 0, 4);
        VERIFY_NEAR((simulation.sample(0.01).softBodies[0].pinForce - drag).norm(), 0, 1e-5);
    }

    void limpInextensibleClothKeepsItsLedger() {
        Scene scene;
        SoftBody& sheet = test::addSheet(scene, 10, 0);
        std::get<Cloth>(sheet.form).inextensible = true;
        sheet.stiffness = 0.5;
        sheet.pinned = std::vector{0};
        Simulation simulation(scene);
        // Until it snaps taut, it loses nothing to speak of.
        VERIFY_NEAR(simulation.sample(0.1).world.ledger.impact(), 0, 2e-3);
        VERIFY_NEAR(simulation.sample(3).world.residual(), 0, 2e-3);
    }

    void yarnsKeepTheirLengthOnAnyGrid() {
        for (const auto& [columns, rows] : {std::pair(1, 9), {9, 1}, {3, 11}, {11, 3}, {13, 17}}) {
            Scene scene;
            scene.world.gravity = {6, 3, -8};
            const Cloth cloth{{0.3, 0.2}, {columns, rows}, true};
            test::addDeformable(scene, cloth, Vec3::Zero(), 0.1, 300).pinned =
                rows > 1 ? PinPattern::Top : PinPattern::Left;
            const SoftSample body = Simulation(scene).sample(0.2).softBodies[0];
            QCOMPARE_GT(body.centerOfMass.y(), 0.005);
            for (const SoftSpring& yarn : body.mesh->springs) {
                const double length = (body.node(yarn.a) - body.node(yarn.b)).norm();
                VERIFY_NEAR(yarn.isThread ? length / yarn.restLength : 1, 1, 2e-4);
            }
        }
    }

    // A rim does not resist bending, so from about 0.07 s it buckles node by node. The height then
    // converges only as 1 / nodes, with 0.8 mm between these two, and rounding scatters it by 0.1
    // mm.
    void aFineRingLandsAsACoarseOneDoes() {
        const auto landing = [](int nodes) {
            Scene scene;
            test::addScenery(scene, Plane{});
            test::addDeformable(scene, SoftRing{0.1, nodes}, {0, 0, 0.105}, 1, 2000);
            return Simulation(scene);
        };
        const auto heightAt = [](Simulation& run, double time) {
            return run.sample(time).softBodies[0].centerOfMass.z();
        };
        Simulation fine = landing(800);
        Simulation coarse = landing(400);
        VERIFY_NEAR(heightAt(fine, 0.06), heightAt(coarse, 0.06), 5e-5);
        VERIFY_NEAR(heightAt(fine, 0.16), heightAt(coarse, 0.16), 1.4e-3);
        VERIFY_NEAR(fine.frame().world.residual(), 0, 2.5e-3);
    }

    void aRingStaysInItsOwnPlane() {
        Scene scene;
        test::addScenery(scene, Plane{}, {0, 0, -0.3});
        SoftBody& ring = addKind(scene, 2);
        ring.pose.orientation = turnAbout(Vec3(0.6, 0, 0.8), 0.7);
        ring.velocity = {1, 1, 0};
        const SoftSample after = Simulation(scene).sample(1).softBodies[0];
        for (int i = 0; i < std::ssize(after.offsets); ++i) {
            VERIFY_NEAR(ring.pose.toLocal(after.node(i)).y(), 0, 1e-6);
        }
    }
};

POLHODE_TEST(DeformableTest);

} // namespace polhode

#include "deformable_test.moc"
