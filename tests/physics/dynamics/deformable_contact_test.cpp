#include "physics/run/ray_cast.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/deformables.h"
#include "tests/support/random_shapes.h"
#include "tests/support/test.h"

namespace polhode {

class DeformableContactTest : public QObject {
    Q_OBJECT

    static SoftBody& addJelly(Scene& scene, const Vec3& position) {
        SoftBody& jelly =
            test::addDeformable(scene, Lattice{{0.1, 0.1, 0.1}, {4, 4, 4}}, position, 0.5, 2e4);
        jelly.dampingRatio = 0.3;
        return jelly;
    }

    /// What a look straight down meets first.
    static Id uppermostAt(const Frame& frame, double x, double y) {
        const auto hit =
            castRay({{x, y, 5}, -Vec3::UnitZ()}, frame, {.target = RayTarget::Visible});
        return hit ? hit->id : Id::World;
    }

    static void verifyBooks(const WorldSample& world, double share = 0.02) {
        VERIFY_NEAR(world.residual(), 0, share * world.ledger.lost());
        QVERIFY(world.ledger.impact() + world.ledger.friction() > 0);
    }

private Q_SLOTS:
    void thrownAtAFreeBoxItKeepsTheMomentum() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            Scene scene;
            scene.world = {.gravity = Vec3::Zero(), .accuracy = accuracy};
            test::addBody(scene, Box{{0.1, 0.12, 0.08}}, {0.15, 0.03, 0.02}).pose.orientation =
                turnBy({0.3, 0.2, 0.5});
            addJelly(scene, Vec3::Zero()).velocity = {2, 0, 0};
            const Frame after = Simulation(scene).sample(0.4);
            QVERIFY(after.bodies[0].velocity.x() > 0.4);
            VERIFY_NEAR((after.world.momentum - Vec3(1, 0, 0)).norm(), 0, 1e-7);
            VERIFY_NEAR(after.world.angularMomentum.norm(), 0, 1e-3);
            verifyBooks(after.world);
        }
    }

    void noSolidSlipsThroughACoarseCloth() {
        for (std::size_t kind = 0; kind < 2 * test::solidKinds; ++kind) {
            test::Dice dice(static_cast<unsigned>(kind));
            Scene scene;
            Body& body = test::addBody(scene, test::randomSolid(kind, dice), {0.03, 0.05, 0.15});
            body.pose.orientation = dice.orientation();
            body.rigidbody->mass = 0.1;
            body.rigidbody->velocity = {0, 0, -2};
            SoftBody& sheet = test::addSheet(scene, 6, 0);
            sheet.pinned = PinPattern::Edges;
            sheet.dampingRatio = 0.5;
            std::get<Cloth>(sheet.form).inextensible = kind >= test::solidKinds;
            const Frame after = Simulation(scene).sample(0.6);
            QVERIFY2(after.bodies[0].centerOfMass.z() > -0.1, QByteArray::number(kind));
            QVERIFY2(after.world.total() < after.world.startingEnergy, QByteArray::number(kind));
        }
    }

    void aBallRestsOnTheMiddleOfATriangle() {
        Scene scene;
        test::addBody(scene, Sphere{0.01}, {0.1, -0.3, 0.1});
        test::addSheet(scene, 2, 0).pinned = PinPattern::All;
        Simulation simulation(scene);
        simulation.sample(0.4);
        const Frame after = simulation.sample(0.5);
        const double weight = 9.81 * after.bodies[0].mass;
        VERIFY_NEAR(after.bodies[0].centerOfMass.z(), 0.011, 1e-5);
        VERIFY_NEAR(after.bodies[0].normalForce, weight, 1e-3 * weight);
        VERIFY_NEAR(after.softBodies[0].pinForce.z(), -weight - 0.2 * 9.81, 1e-3 * weight);
        QCOMPARE(after.world.contacts, 1);
    }

    void drapesOverABoxsCorner() {
        Scene scene;
        scene.world.airDensity = 1.2;
        Body& box = test::addScenery(scene, Box{Vec3::Constant(0.3)}, {0.013, 0.021, 0});
        box.pose.orientation = Quat::FromTwoVectors(Vec3::Ones(), Vec3::UnitZ());
        const Id sheet = test::addSheet(scene, 12, 0.3).id;
        const Frame after = Simulation(scene).sample(1);
        QCOMPARE(uppermostAt(after, 0.013, 0.021), sheet);
        QVERIFY(after.softBodies[0].extent.z() > 0.3);
        VERIFY_NEAR(after.world.penetration, 0, 5e-4);
        verifyBooks(after.world);
    }

    void hangsOnALineBetweenItsNodes() {
        Scene scene;
        scene.world.airDensity = 1.2;
        test::addScenery(scene, Segment{{0.01, -1, 0}, {0.01, 1, 0}}, Vec3::Zero(),
                         {.friction = 1});
        test::addSheet(scene, 10, 0.05);
        const Frame after = Simulation(scene).sample(1.5);
        VERIFY_NEAR(after.softBodies[0].centerOfMass.z(), -0.2, 0.1);
    }

    void liesInABowlAndOnItsWall() {
        Scene scene;
        scene.world.airDensity = 1.2;
        test::addScenery(scene, Bowl{.radius = 0.3, .depth = 0.05, .wall = 0.1});
        const Id sheet = test::addSheet(scene, 10, 0.2).id;
        const Frame after = Simulation(scene).sample(1);
        QCOMPARE(uppermostAt(after, 0, 0), sheet);
        QVERIFY(after.softBodies[0].centerOfMass.z() > 0);
    }

    void slidesAsCoulombSays() {
        for (const double slope : {0.3, 0.7}) {
            Scene scene;
            scene.world.gravity = 9.81 * Vec3(std::sin(slope), 0, -std::cos(slope));
            test::addScenery(scene, Plane{});
            test::addSheet(scene, 5, 0.0011);
            const Frame after = Simulation(scene).sample(0.5);
            const double rate = 9.81 * std::max(0.0, std::sin(slope) - 0.5 * std::cos(slope));
            VERIFY_NEAR(after.softBodies[0].velocity.x(), 0.5 * rate, 2e-3);
        }
    }

    void aMovingFloorCarriesItAndPaysForThat() {
        Scene scene;
        Rigidbody& belt = *test::addBody(scene, Box{{4, 1, 0.1}}, {0, 0, -0.05}).rigidbody;
        belt.motion = Motion::Kinematic;
        belt.velocity = {0.5, 0, 0};
        addJelly(scene, {0, 0, 0.051});
        const Frame after = Simulation(scene).sample(1);
        VERIFY_NEAR(after.softBodies[0].velocity.x(), 0.5, 2e-3);
        VERIFY_NEAR(after.world.ledger.drive(), 0.5 * 0.25, 1e-3);
        verifyBooks(after.world);
    }

    void aLightBoxBearsAHeavyJelly() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addBody(scene, Box{{0.2, 0.2, 0.02}}, {0, 0, 0.01}).rigidbody->mass = 0.01;
        addJelly(scene, {0, 0, 0.1});
        const Frame after = Simulation(scene).sample(1);
        VERIFY_NEAR(after.softBodies[0].centerOfMass.z(), 0.07, 2e-3);
        VERIFY_NEAR(after.bodies[0].normalForce, 0.51 * 9.81, 0.03);
        VERIFY_NEAR(after.softBodies[0].kinetic, 0, 1e-7);
    }

    void wakesWhatItHits() {
        Scene scene;
        test::addScenery(scene, Plane{}, Vec3::Zero(), {.friction = 0});
        test::addBody(scene, Box{Vec3::Constant(0.08)}, {0, 0, 0.04}, {.friction = 0});
        SoftBody& jelly = addJelly(scene, {-1.3, 0, 0.051});
        jelly.material.friction = 0;
        jelly.velocity = {1, 0, 0};
        Simulation simulation(scene);
        QCOMPARE(simulation.sample(1.1).world.sleepingBodies, 1);
        QVERIFY(simulation.sample(1.4).bodies[1].velocity.x() > 0.4);
    }

    void softBodiesRestOnEachOther() {
        Scene scene;
        test::addScenery(scene, Plane{});
        addJelly(scene, {0, 0, 0.051});
        addJelly(scene, {0.011, 0.007, 0.18}).pose.orientation = turnAbout(Vec3::UnitZ(), 0.4);
        const Frame after = Simulation(scene).sample(1);
        VERIFY_NEAR(after.softBodies[1].centerOfMass.z(), 0.15, 5e-3);
        QCOMPARE(after.world.contacts, 2);
        verifyBooks(after.world);
    }

    void aClothCatchesAnother() {
        Scene scene;
        scene.world.airDensity = 1.2;
        test::addSheet(scene, 8, 0).pinned = PinPattern::Edges;
        SoftBody& upper = test::addSheet(scene, 7, 0.2);
        std::get<Cloth>(upper.form).size = {0.5, 0.5};
        upper.pose.orientation = turnAbout(Vec3::UnitZ(), 0.5) * upper.pose.orientation;
        const Frame after = Simulation(scene).sample(1);
        for (const double x : {-0.15, 0.0, 0.15}) {
            QCOMPARE(uppermostAt(after, x, 0.03), upper.id);
        }
        verifyBooks(after.world);
    }

    void ringsBounceApartInAPlane() {
        Scene scene;
        scene.world = {.gravity = Vec3::Zero(), .planar = true};
        for (const double side : {-1, 1}) {
            SoftBody& ring = test::addDeformable(scene, SoftRing{0.1, 16},
                                                 {0.12 * side, 0, 0.01 * side}, 0.3, 4000);
            ring.velocity = {-side, 0, 0};
            ring.thickness = 0.005;
        }
        const Frame after = Simulation(scene).sample(0.3);
        QVERIFY(after.softBodies[1].velocity.x() > 0.2);
        VERIFY_NEAR(after.world.momentum.norm(), 0, 1e-7);
        verifyBooks(after.world);
    }

    void aWheelRollsOverJoinedSegments() {
        Scene scene;
        scene.world.planar = true;
        for (int i = 0; i < 8; ++i) {
            test::addScenery(
                scene, Segment{{0.3 * i - 0.1, 0, -0.06 * i}, {0.3 * i + 0.2, 0, -0.06 * (i + 1)}});
        }
        test::addDeformable(scene, SoftRing{0.1, 24}, {0, 0, 0.09}, 0.3, 8000);
        const Frame after = Simulation(scene).sample(1.5);
        const Vec3& center = after.softBodies[0].centerOfMass;
        QVERIFY(center.x() > 0.6);
        VERIFY_NEAR(center.z() + 0.2 * (center.x() + 0.1), 0.1, 0.01);
    }
};

POLHODE_TEST(DeformableContactTest);

} // namespace polhode

#include "deformable_contact_test.moc"
