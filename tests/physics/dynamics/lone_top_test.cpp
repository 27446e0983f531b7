#include "tests/support/bladed.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/support/ticks.h"

namespace polhode {

/// The high-order path against RATTLE, which shares none of its equations.
class LoneTopTest : public QObject {
    Q_OBJECT

    static Scene randomTop(unsigned seed) {
        test::Dice dice(seed);
        Scene scene;
        // So that the hops at the start, which RATTLE takes in both runs, hide nothing.
        scene.world.accuracy = Accuracy::Fine;
        scene.world.airDensity = 1.2;
        scene.world.wind = dice.vector(-2, 2);
        const Shape ground = seed % 2 == 0 ? Shape(Plane{}) : Bowl{.radius = 0.3, .depth = 0.1};
        test::addScenery(scene, ground).pose.orientation = turnBy(dice.vector(-0.03, 0.03));
        // Draws are taken in turn, since compilers evaluate arguments in different orders.
        const double spin = dice.between(300, 900);
        Top& top = test::addTop(scene, spin, dice.between(0.15, 0.25));
        top.driver.tip = static_cast<Tip>(seed % 3);
        top.driver.patchRadius = seed % 12 < 6 ? 5e-4 : 0;
        top.position.z() = 3e-4;
        top.velocity = {dice.between(-0.3, 0.3), dice.between(-0.3, 0.3), 0};
        return scene;
    }

    /// A ball-tipped top of another make, whose tip is at the origin.
    static Scene topOn(const Shape& ground, const Vec3& place, double tilt, const Material& tip) {
        Scene scene;
        scene.world.accuracy = Accuracy::Fine;
        test::addScenery(scene, ground, place, tip);
        Body& top = test::addBody(scene, Sphere{0.003}, {0, 0, 0.003}, tip);
        top.pose.orientation = turnAbout(Vec3::UnitX(), tilt);
        top.rigidbody = {.mass = 0.04,
                         .centerOfMass = Vec3(0, 0, 0.015),
                         .inertia = Vec3(6e-6, 6e-6, 1e-5).asDiagonal(),
                         .angularVelocity = top.pose.orientation * Vec3(0, 0, 700)};
        return scene;
    }

    static void verifyAgreement(const Scene& scene, double leastShare, double mostTurn = 1e-4) {
        const test::Ticks quick(test::compiled(scene), 500);
        const test::Ticks reference(test::byRattle(scene), 500);
        const BodyState& top = quick.last();
        const BodyState& wanted = reference.last();
        QVERIFY2(quick.shareOf(Integrator::LoneTop) >= leastShare,
                 qPrintable(QString::number(quick.shareOf(Integrator::LoneTop))));
        QCOMPARE(reference.shareOf(Integrator::LoneTop), 0.0);
        VERIFY_NEAR((top.center - wanted.center).norm(), 0, 1e-5);
        VERIFY_NEAR((top.velocity.momentum - wanted.velocity.momentum).norm(), 0,
                    1e-3 * wanted.velocity.momentum.norm());
        VERIFY_NEAR(top.orientation.angularDistance(wanted.orientation), 0, mostTurn);
        VERIFY_NEAR(top.force.normal, wanted.force.normal, 1e-3 * wanted.force.normal);
        VERIFY_NEAR(quick.state.ledger.friction(), reference.state.ledger.friction(), 1e-4);
        VERIFY_NEAR(quick.state.ledger.air(), reference.state.ledger.air(), 1e-5);
        VERIFY_NEAR(quick.state.ledger.damping(), reference.state.ledger.damping(), 1e-7);
        VERIFY_NEAR(quick.state.ledger.drive(), reference.state.ledger.drive(), 1e-5);
        VERIFY_NEAR(quick.residual, 0, 1e-5 * std::abs(quick.state.startingEnergy));
    }

private Q_SLOTS:
    void agreesWithRattleOnEveryTip() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            verifyAgreement(randomTop(seed), 0);
        }
    }

    void agreesWithRattleOutOfBalance() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            Scene scene = randomTop(seed);
            scene.tops[0].disc.part.weights = {{.mass = 2e-5, .radius = 0.015}};
            // RATTLE's own twist is out by 2.5e-4 rad where the flat tip chatters.
            verifyAgreement(scene, 0.05, 5e-4);
        }
        for (const double patch : {0.0, 3e-4}) {
            Scene scene = topOn(Plane{}, Vec3::Zero(), 0.15,
                                {.friction = 0.6, .restitution = 0, .patchRadius = patch});
            scene.bodies[1].rigidbody->inertia = Vec3(5.9e-6, 6.1e-6, 1e-5).asDiagonal();
            scene.bodies[1].rigidbody->centerOfMass = Vec3(2e-6, 0, 0.015);
            verifyAgreement(scene, 0.9);
        }
    }

    void agreesWithRattleWhereItsStepsAreMicroseconds() {
        Scene scene = topOn(Plane{}, Vec3::Zero(), 0.15,
                            {.friction = 0.01, .restitution = 0, .patchRadius = 3e-4});
        scene.bodies[1].rigidbody->angularVelocity *= 4;
        verifyAgreement(scene, 0.9);
    }

    void agreesWithRattleOnGroundThatMoves() {
        const Rigidbody carrier{.motion = Motion::Kinematic,
                                .mass = 0.01,
                                .velocity = {0.02, 0.01, -1e-3},
                                .angularVelocity = {0.05, -0.1, 2}};
        for (unsigned seed = 0; seed < 12; ++seed) {
            Scene scene = randomTop(seed);
            if (seed % 2 == 0) {
                scene.bodies[0].shape = Cylinder{0.5, 0.1};
                scene.bodies[0].pose.position = scene.bodies[0].pose.toWorld({0, 0, -0.05});
            }
            scene.bodies[0].rigidbody = carrier;
            if (scene.tops[0].driver.tip != Tip::Flat) { // that would rattle, which is chaotic
                verifyAgreement(scene, 0.5);
            }
        }
        for (const auto& [ground, depth] : {std::pair<Shape, double>(Cylinder{0.5, 0.1}, 0.05),
                                            {Bowl{.radius = 0.3, .depth = 0.1}, 0}}) {
            Scene scene = topOn(ground, {0, 0, -depth}, 0.3, {.friction = 0.02, .restitution = 0});
            scene.bodies[0].rigidbody = carrier;
            scene.bodies[1].shape = Cylinder{0.002, 0.006};
            scene.bodies[1].pose.position.z() = 0.0035;
            verifyAgreement(scene, 0.8);
        }
        for (const double patch : {0.0, 3e-4}) {
            for (const double tilt : {0.0, 0.15}) {
                Scene scene = topOn(Cylinder{0.5, 0.1}, {0.03, 0, -0.05}, tilt,
                                    {.friction = 0.3,
                                     .restitution = 0,
                                     .patchRadius = patch,
                                     .rollingFriction = 2e-5});
                scene.bodies[0].rigidbody = carrier;
                scene.bodies[0].rigidbody->angularVelocity.head<2>() *= tilt;
                verifyAgreement(scene, 0.5);
            }
        }
    }

    void agreesWithRattleWhereTopsPullEachOther() {
        const Material tip{.friction = 0.3, .restitution = 0, .patchRadius = 3e-4};
        Scene pair = topOn(Plane{}, Vec3::Zero(), 0.15, tip);
        Body second = topOn(Plane{}, Vec3::Zero(), -0.1, tip).bodies[1];
        second.id = nextId(pair);
        second.name = "second";
        second.pose.position.x() = 0.2;
        pair.bodies.push_back(second);

        Scene attracting = pair;
        attracting.world.gravitation = 0.1;
        verifyAgreement(attracting, 0.9);

        Joint& spring = test::addJoint(pair, Spring{0.2, 0.05}, second.id);
        spring.b = pair.bodies[1].id;
        spring.anchorA = {1e-3, 0, 0.02};
        spring.anchorB = {0, 0, 0.02};
        spring.length = 0.15;
        verifyAgreement(pair, 0.9);
    }

    void holdsUntilARopeIsTaut() {
        Scene scene = topOn(Plane{}, Vec3::Zero(), 0.05,
                            {.friction = 0.01, .restitution = 0, .patchRadius = 3e-4});
        scene.bodies[1].rigidbody->velocity = {0.2, 0, 0};
        Joint& rope = test::addJoint(scene, Rope{}, scene.bodies[1].id);
        rope.anchorA = {0, 0, 0.015};
        rope.anchorB = {-0.1, 0, 0.018};
        rope.length = 0.15;
        verifyAgreement(scene, 0.4);
        QCOMPARE_LT(test::Ticks(test::compiled(scene), 500).last().center.x(), 0.0501);
    }

    void rattleFollowsASleepingTopWithItsLongerSteps() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addTop(scene, 600, 0.002);
        Model model = test::compiled(scene);
        const test::Ticks wanted(model, 3000);
        model.laws.add<test::RattleOnly>();
        const test::Ticks stepped(model, 3000);
        QCOMPARE_GT(wanted.shareOf(Integrator::LoneTop), 0.9);
        QCOMPARE(stepped.shareOf(Integrator::LoneTop), 0.0);
        VERIFY_NEAR((stepped.last().center - wanted.last().center).norm(), 0, 1e-6);
        VERIFY_NEAR(stepped.last().velocity.angular.norm(), wanted.last().velocity.angular.norm(),
                    1e-3);
    }

    void agreesWithRattleOnEverySurface_data() {
        QTest::addColumn<int>("number");
        for (int i = 0; const char* name :
                        {"box", "drum", "ball", "roller", "funnel", "ribbon", "model", "egg"}) {
            QTest::newRow(name) << i++;
        }
    }

    void agreesWithRattleOnEverySurface() {
        QFETCH(const int, number);
        const std::array<std::pair<Shape, Vec3>, 8> grounds{
            {{Box{{1, 1, 0.1}}, {0, 0, -0.05}},
             {Cylinder{0.5, 0.1}, {0, 0, -0.05}},
             {Sphere{3}, {0, 0, -3}},
             {Cylinder{3, 1}, {0, 0, -3}},
             {Lathe{{{0, -0.1}, {1, -0.1}, {1, 0.02}, {0.01, 0}, {0, 0}}}, {0.505, 0, -0.01}},
             {Ribbon{{{-1, 0.1}, {0, 0}, {1, 0.1}}, 1}, {0, 0, 0}},
             {test::modelOf(Box{{2, 2, 0.1}}), {0.5, 0, -0.05}},
             {Ellipsoid{{1, 2, 0.5}}, {0, 0, -0.5}}}};
        Scene scene = topOn(grounds[number].first, grounds[number].second, 0.15,
                            {.friction = 0.3, .restitution = 0, .patchRadius = 3e-4});
        if (number == 3) {
            scene.bodies[0].pose.orientation = turnAbout(Vec3::UnitY(), pi / 2);
        }
        scene.bodies[1].pose.position.z() += 1e-5;
        verifyAgreement(scene, 0.9);
    }

    void fallsOffTheEdgeOfATable() {
        Scene scene = topOn(Box{{0.1, 0.1, 0.1}}, {0, 0, -0.05}, 0.05,
                            {.friction = 0.01, .restitution = 0, .patchRadius = 3e-4});
        scene.bodies[1].rigidbody->velocity = {0.2, 0, 0};
        const test::Ticks quick(test::compiled(scene), 400);
        QVERIFY(quick.shareOf(Integrator::LoneTop) > 0.5 && quick.last().center.z() < -0.02);
        VERIFY_NEAR(
            (quick.last().center - test::Ticks(test::byRattle(scene), 400).last().center).norm(), 0,
            1e-4);
    }

    void agreesWithRattleUnderRollingFriction() {
        for (const double patch : {0.0, 3e-4}) {
            for (const double tilt : {0.0, 0.15}) { // upright, that friction holds it
                verifyAgreement(topOn(Plane{}, Vec3::Zero(), tilt,
                                      {.friction = 0.3,
                                       .restitution = 0,
                                       .patchRadius = patch,
                                       .rollingFriction = 2e-5}),
                                0.9);
            }
        }
    }

    void isHeldUprightAgainstASmallTorque() {
        Scene scene = topOn(
            Plane{}, Vec3::Zero(), 0,
            {.friction = 0.3, .restitution = 0, .patchRadius = 3e-4, .rollingFriction = 1e-4});
        scene.forces.push_back({.id = nextId(scene),
                                .name = "twist",
                                .body = scene.bodies[1].id,
                                .torque = {2e-5, 0, 0}});
        verifyAgreement(scene, 0.9);
        VERIFY_NEAR((test::Ticks(test::compiled(scene), 500).last().orientation * Vec3::UnitZ())
                        .head<2>()
                        .norm(),
                    0, 1e-6);
    }
};

POLHODE_TEST(LoneTopTest);

} // namespace polhode

#include "lone_top_test.moc"
