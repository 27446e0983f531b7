#include "tests/support/crowds.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/support/ticks.h"

namespace polhode::test {

/// Islands in equilibrium, which need no integrator, against RATTLE.
class StaticsTest : public QObject {
    Q_OBJECT

    static constexpr double slope = 0.3;
    static constexpr double mass = 2;

    static Scene boxOnSlope(double friction) {
        Scene scene;
        const Material material{.friction = friction, .restitution = 0};
        const Quat tilt = turnAbout(Vec3::UnitY(), slope);
        addScenery(scene, Plane{}, Vec3::Zero(), material).pose.orientation = tilt;
        Body& box = addBody(scene, Box{{0.2, 0.1, 0.05}}, tilt * Vec3(0, 0, 0.025), material);
        box.pose.orientation = tilt;
        box.rigidbody->mass = mass;
        return scene;
    }

    static Scene wall(int rows) {
        Scene scene;
        addScenery(scene, Plane{});
        for (int row = 0; row < rows; ++row) {
            for (int k = 0; k < rows - row; ++k) {
                addBody(scene, Box{{0.2, 0.1, 0.06}},
                        {0.202 * (k + row / 2.0), 0, 0.03 + 0.06 * row});
            }
        }
        return scene;
    }

    static Scene sceneAtRest(const QByteArray& name) {
        Scene scene = name == "wall" ? wall(6) : boxOnSlope(0.5);
        const Id last = scene.bodies.back().id;
        if (name == "wind") {
            scene.world.airDensity = 1.2;
            scene.world.wind = {0, 5, 0};
        } else if (name == "twist") {
            scene.forces.push_back({.id = nextId(scene), .body = last, .torque = {0, 0, 0.1}});
        } else if (name == "later force") {
            scene.forces.push_back(
                {.id = nextId(scene), .body = last, .force = {50, 0, 0}, .from = 9});
        } else if (name == "ball") {
            scene = {};
            addScenery(scene, Plane{});
            addBody(scene, Sphere{0.1}, {0, 0, 0.1});
        } else if (name == "hinge") {
            scene = {};
            addJoint(scene, Hinge{.axis = Vec3::UnitZ()},
                     addBody(scene, Box{{0.2, 0.1, 0.05}}, Vec3::Zero()).id)
                .anchorA = {0.1, 0, 0};
        }
        return scene;
    }

private Q_SLOTS:
    void bearsTheLoadsThatRattleFinds_data() {
        QTest::addColumn<QByteArray>("name");
        for (const char* name :
             {"slope", "wind", "twist", "later force", "ball", "hinge", "wall"}) {
            QTest::newRow(name) << QByteArray(name);
        }
    }

    void bearsTheLoadsThatRattleFinds() {
        QFETCH(const QByteArray, name);
        const Scene scene = sceneAtRest(name);
        const Ticks held(compiled(scene), 500);
        const Ticks wanted(byRattle(scene), 500);
        QCOMPARE_GT(held.shareOf(Integrator::Statics), 0.8);
        QCOMPARE(wanted.shareOf(Integrator::Statics), 0.0);
        VERIFY_NEAR((held.last().center - scene.bodies.back().pose.position).norm(), 0, 1e-9);
        VERIFY_NEAR(held.last().impulse.normal, wanted.last().impulse.normal,
                    1e-2 * wanted.last().impulse.normal);
        if (name != "wall") { // in which friction is statically indeterminate
            VERIFY_NEAR(held.last().force.friction, wanted.last().force.friction, 1e-4);
        }
        for (std::size_t i = 0; i < scene.joints.size(); ++i) {
            VERIFY_NEAR((held.state.joints[i].push - wanted.state.joints[i].push).norm(), 0, 1e-6);
        }
        VERIFY_NEAR(held.residual, 0, 1e-8);
    }

    void endsInTheTickThatALoadComes() {
        Scene scene = boxOnSlope(0.5);
        scene.forces.push_back({.id = nextId(scene),
                                .body = scene.bodies.back().id,
                                .force = {0, 0, 3 * mass * 9.81},
                                .from = 0.1005});
        const Ticks run(compiled(scene), 101);
        QCOMPARE_GT(run.shareOf(Integrator::Statics), 0.9);
        VERIFY_NEAR(run.last().velocity.linear.z(), 2 * 9.81 * 0.0005, 1e-6);
    }

    void exertsNoMoreFrictionThanTheLawAllows() {
        const Ticks held(compiled(boxOnSlope(0.5)), 100);
        QCOMPARE(held.last().activity.integrator, Integrator::Statics);
        const Ticks let(compiled(boxOnSlope(0.2)), held.state, 100);
        VERIFY_NEAR(let.last().velocity.linear.norm(),
                    0.1 * 9.81 * (std::sin(slope) - 0.2 * std::cos(slope)), 1e-6);
    }

    void losesNoneOfTheWeakestForce() {
        Scene scene;
        scene.world.gravity = {1e-12, 0, 0};
        addBody(scene, Sphere{0.1}, Vec3::Zero());
        VERIFY_NEAR(Ticks(compiled(scene), 1000).last().center.x(), 0.5e-12, 1e-20);
    }

    void aBrickThatTopplesLeavesTheWallQuiet() {
        Scene scene = wall(6);
        const Vec3 top = scene.bodies.back().pose.position;
        addBody(scene, Box{{0.02, 0.1, 0.2}}, top + Vec3(0, 0, 0.13)).rigidbody->centerOfMass =
            Vec3(0.01001, 0, 0);
        const Ticks run(compiled(scene), 400);
        const double toppling = run.last().velocity.linear.norm();
        QCOMPARE_GT(toppling, 1e-4);
        for (std::size_t i = 1; i + 1 < scene.bodies.size(); ++i) {
            VERIFY_NEAR(run.state.bodies[i].velocity.linear.norm(), 0, 0.01 * toppling);
        }
    }
};

POLHODE_TEST(StaticsTest);

} // namespace polhode::test

#include "statics_test.moc"
