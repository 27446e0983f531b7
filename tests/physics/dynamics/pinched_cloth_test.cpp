#include "physics/run/simulation/simulation.h"
#include "tests/support/deformables.h"
#include "tests/support/test.h"

namespace polhode {

/// Soft and rigid bodies that are solved together.
class PinchedClothTest : public QObject {
    Q_OBJECT

    /// A cloth of 30 g that lies on the floor, on a slope of this angle.
    static Scene tablecloth(double slope = 0) {
        Scene scene;
        scene.world.gravity = 9.81 * Vec3(std::sin(slope), 0, -std::cos(slope));
        test::addScenery(scene, Plane{});
        SoftBody& sheet = test::addSheet(scene, 12, 0.001);
        std::get<Cloth>(sheet.form).size = {0.4, 0.4};
        sheet.mass = 0.03;
        return scene;
    }

    static Body& addBook(Scene& scene, double mass, int level = 0) {
        Body& book = test::addBody(scene, Box{{0.1, 0.1, 0.04}}, {0, 0, 0.022 + 0.04 * level});
        book.rigidbody->mass = mass;
        return book;
    }

private Q_SLOTS:
    void aBallStopsDeadOnATablecloth() {
        for (const auto& [mass, speed] : {std::pair(0.01, 1.0), {0.3, 3.0}, {20.0, 12.0}}) {
            Scene scene = tablecloth();
            Rigidbody& ball = *test::addBody(scene, Sphere{0.05}, {0.013, 0.007, 0.0657}).rigidbody;
            ball.mass = mass;
            ball.velocity = {0, 0, -speed};
            const Frame after = Simulation(scene).sample(0.04);
            VERIFY_NEAR(after.bodies[1].centerOfMass.z(), 0.052, 2e-4);
            VERIFY_NEAR(after.bodies[1].velocity.z(), 0, 2e-3 * speed);
            const double energy = mass * (square(speed) / 2 + 9.81 * 0.0137);
            // The cloth starts rough by 0.1 mm, and loses the energy of that too.
            VERIFY_NEAR(after.world.ledger.lost(), energy, 2e-3 * energy + 3e-5);
        }
    }

    void booksStayOnASlopeThatFrictionHolds() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            Scene scene = tablecloth(0.4);
            scene.world.accuracy = accuracy;
            addBook(scene, 0.2);
            addBook(scene, 4, 1);
            Simulation simulation(scene);
            const Vec3 settled = simulation.sample(0.2).bodies[1].centerOfMass;
            VERIFY_NEAR((settled - Vec3(0, 0, 0.022)).norm(), 0, 2e-4);
            VERIFY_NEAR((simulation.sample(0.5).bodies[1].centerOfMass - settled).norm(), 0, 1e-5);
        }
    }

    void aBookSlidesOverAClothAsCoulombSays() {
        Scene scene = tablecloth();
        scene.bodies[0].material.friction = 1.5;
        Body& book = addBook(scene, 2);
        book.material.friction = 0.1; // and 0.3 with the cloth
        book.rigidbody->velocity = {0.8, 0, 0};
        const Frame after = Simulation(scene).sample(0.15);
        VERIFY_NEAR(after.bodies[1].velocity.x(), 0.8 - 0.3 * 9.81 * 0.15, 0.01);
        VERIFY_NEAR(after.softBodies[0].centerOfMass.x(), 0, 1e-4);
        VERIFY_NEAR(after.world.residual(), 0, 2e-3 * after.world.ledger.friction());
    }

    void aKinematicPressDoesNotPushAClothThroughTheFloor() {
        Scene scene = tablecloth();
        Body& press = addBook(scene, 1);
        press.rigidbody->motion = Motion::Kinematic;
        press.rigidbody->velocity = {0.1, 0, -0.1};
        const Frame after = Simulation(scene).sample(0.05);
        const SoftSample& cloth = after.softBodies[0];
        for (int node = 0; node < std::ssize(cloth.offsets); ++node) {
            QCOMPARE_GT(cloth.node(node).z(), 0.0009);
        }
        // A force that grew with every kick would do joules of work.
        QCOMPARE_LT(after.world.ledger.work(), 0.2);
    }

    void aClampHoldsAStrip() {
        Scene scene;
        test::addScenery(scene, Box{{0.1, 0.01, 0.05}}, {0, 0.006, 0.08});
        Body& jaw = test::addBody(scene, Box{{0.1, 0.01, 0.05}}, {0, -0.006, 0.08});
        jaw.rigidbody->mass = 0.1;
        test::addJoint(scene, Slider{.axis = Vec3::UnitY()}, jaw.id);
        scene.forces.push_back(
            {.id = nextId(scene), .name = "grip", .body = jaw.id, .force = {0, 1, 0}});
        test::addDeformable(scene, Cloth{{0.06, 0.2}, {3, 9}}, Vec3::Zero(), 0.01, 200);
        Simulation simulation(scene);
        const double held = simulation.sample(0.5).softBodies[0].centerOfMass.z();
        VERIFY_NEAR(held, 0, 2e-3);
        VERIFY_NEAR(simulation.sample(2).softBodies[0].centerOfMass.z(), held, 5e-5);
    }

    void momentumHoldsThroughoutABlow() {
        Scene scene;
        scene.world.gravity.setZero();
        Rigidbody& ball = *test::addBody(scene, Sphere{0.03}, {-0.085, 0.01, 0.02}).rigidbody;
        ball.mass = 0.2;
        ball.velocity = {3, 0, 0};
        test::addDeformable(scene, Lattice{Vec3::Constant(0.1), {4, 4, 4}}, Vec3::Zero(), 0.5, 3e4);
        Simulation simulation(scene);
        for (int k = 1; k <= 100; ++k) {
            const Vec3 momentum = simulation.sample(k * 0.00037).world.momentum;
            VERIFY_NEAR((momentum - Vec3(0.6, 0, 0)).norm(), 0, 1e-6);
        }
        QVERIFY(simulation.frame().softBodies[0].velocity.x() > 0.5);
    }

    void ballsOnAClothKeepTheirRestitution() {
        Scene scene = tablecloth();
        scene.softBodies[0].material.friction = 0;
        for (const double x : {-0.05, 0.0213}) {
            test::addBody(scene, Sphere{0.025}, {x, 0, 0.0271}, {.friction = 0, .restitution = 0.9})
                .rigidbody->velocity = {x < 0 ? 1.0 : 0.0, 0, 0};
        }
        VERIFY_NEAR(Simulation(scene).sample(0.06).bodies[2].velocity.x(), 0.95, 0.01);
    }

    void anInextensibleHammockMakesNoEnergy() {
        Scene scene;
        test::addBody(scene, Sphere{0.08}, {0.01, 0, 0.15}).rigidbody->mass = 4;
        SoftBody& sheet = test::addSheet(scene, 12, 0);
        std::get<Cloth>(sheet.form).inextensible = true;
        sheet.pinned = PinPattern::Edges;
        VERIFY_NEAR(Simulation(scene).sample(1).world.residual(), 0, 0.02 * 4 * 9.81 * 0.1);
    }
};

POLHODE_TEST(PinchedClothTest);

} // namespace polhode

#include "pinched_cloth_test.moc"
