#include "physics/run/simulation/simulation.h"
#include "physics/scene/top/balance.h"
#include "tests/support/bladed.h"
#include "tests/support/property/property.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/support/ticks.h"

namespace polhode {

class ShapedTopTest : public QObject {
    Q_OBJECT

    /// In empty space, closing head on. The second is turned so that they do not meet tip to tip.
    static Scene duel(const Shape& layer, double spin, double speed = 0.5) {
        Scene scene;
        scene.world.gravity.setZero();
        for (const double side : {-1, 1}) {
            Top& top = test::addTop(scene, spin, 0);
            top.layer.part.shape = layer;
            top.disc.part.radius = 0.01;
            top.position.x() = side * 0.0255;
            top.velocity.x() = -side * speed;
        }
        scene.tops[1].spin *= 0.83;
        return scene;
    }

    /// The mean speed at which they part, over several phases of the blades.
    static double meanRecoil(const Shape& layer, double spin) {
        constexpr int phases = 12;
        double sum = 0;
        for (int i = 0; i < phases; ++i) {
            Scene scene = duel(layer, spin);
            scene.tops[0].position.x() -= 2.3e-4 * i;
            const Frame after = Simulation(scene).sample(0.02);
            sum += (after.bodies[1].velocity - after.bodies[0].velocity).norm();
        }
        return sum / phases;
    }

private Q_SLOTS:
    void aPartTakesItsSizeAndInertiaFromItsShape() {
        Top top;
        top.disc.part.shape = Compound{{{Box{{0.03, 0.02, 0.004}}, {Vec3(0.001, 0, 0.7)}}}};
        top.disc.part.density = 7800;
        const MassProperties disc = massProperties(top.disc.part);
        VERIFY_NEAR(disc.mass, 0.01872, 1e-12);
        VERIFY_NEAR((disc.center - Vec3(0.001, 0, 0.002)).norm(), 0, 1e-12);
        VERIFY_NEAR(disc.inertia(2, 2), 0.01872 * 0.0013 / 12, 1e-15);
        VERIFY_NEAR(radiusOf(top.disc.part), std::hypot(0.016, 0.01), 1e-6);
        VERIFY_NEAR(stackOf(top)[2].base, 0.019, 1e-12);
        top.disc.part.density.reset();
        VERIFY_NEAR(massProperties(top.disc.part).mass, top.disc.part.mass, 1e-15);
    }

    void itMovesAsTheSameCompoundDoes() {
        const Material material{.friction = 0.2, .restitution = 0.1};
        Scene scene{.world = {.accuracy = Accuracy::Fine}}; // the two take different integrators
        test::addScenery(scene, Plane{}, Vec3::Zero(), material);
        Scene twin = scene;
        Top& top = test::addTop(scene, 500, 0.1);
        top.layer.part.shape = Compound{{{Box{{0.04, 0.036, 0.008}}, {Vec3(3e-4, 0, 0)}}}};
        top.driver = {.part = top.driver.part,
                      .tip = Tip::Sharp,
                      .patchRadius = 0,
                      .friction = 0.2,
                      .rollingDamping = 0};
        const MassProperties mass = massProperties(top);
        const Compound parts{
            {{Cone{0.007, 0.015}, {Vec3(0, 0, 0.015), turnAbout(Vec3::UnitX(), pi)}},
             {Cylinder{0.018, 0.006}, {Vec3(0, 0, 0.018)}},
             {Box{{0.04, 0.036, 0.008}}, {Vec3(3e-4, 0, 0.025)}}}};
        Body& body = test::addBody(twin, parts, Vec3::Zero(), material);
        body.pose = launchPose(top);
        body.rigidbody->mass = mass.mass;
        body.rigidbody->centerOfMass = mass.center;
        body.rigidbody->inertia = mass.inertia;
        body.rigidbody->angularVelocity = launchAngularVelocity(top);
        const BodySample one = Simulation(scene).sample(0.2).bodies[1];
        const BodySample other = Simulation(twin).sample(0.2).bodies[1];
        VERIFY_NEAR((one.centerOfMass - other.centerOfMass).norm(), 0, 1e-6);
        VERIFY_NEAR((one.angularVelocity - other.angularVelocity).norm(), 0, 0.05);

        const auto byStandardRattle = [](Scene stepped) {
            stepped.world.accuracy = Accuracy::Standard;
            Model model = test::compiled(std::move(stepped));
            model.laws.add<test::RattleOnly>();
            return test::Ticks(model, 200).last();
        };
        const BodyState first = byStandardRattle(scene);
        const BodyState second = byStandardRattle(twin);
        VERIFY_NEAR((first.center - second.center).norm(), 0, 1e-6);
        VERIFY_NEAR((first.velocity.angular - second.velocity.angular).norm(), 0, 0.05);
    }

    void anUnbalancedTopSlowsSooner() {
        const auto spinLost = [](double offset) {
            Scene scene;
            test::addScenery(scene, Plane{});
            test::addTop(scene, 600, 0.02).layer.part.shape =
                Compound{{{Cylinder{0.025, 0.01}, {Vec3(offset, 0, 0)}}}};
            return 600 - Simulation(scene).sample(1).bodies[1].angularVelocity.norm();
        };
        QCOMPARE_GT(spinLost(0.001), 1.5 * spinLost(0));
    }

    void weightsCureBothKindsOfImbalance() {
        const Compound lopsided{{{Cylinder{0.025, 0.01}, {Vec3(0.001, 0, 0)}}}};
        const Compound askew{
            {{Cylinder{0.025, 0.008}, {Vec3(0, 5e-4, 0), turnAbout(Vec3::UnitY(), 0.02)}}}};
        const Bladed even{3, 0.025, 0.005, 0.01};
        for (const auto& [shape, weights] :
             {std::pair<Shape, std::size_t>(lopsided, 1), {askew, 2}, {even, 0}}) {
            Scene scene;
            test::addScenery(scene, Plane{});
            Top& top = test::addTop(scene, 600, 0);
            top.layer.part.shape = shape;
            QCOMPARE(imbalanceOf(top).isNegligible(), weights == 0);
            balance(top.layer.part);
            QCOMPARE(top.layer.part.weights.size(), weights);
            QVERIFY(imbalanceOf(top).isNegligible());
            VERIFY_NEAR(Simulation(scene).sample(0.1).bodies[1].velocity.norm(), 0, 1e-6);
        }
    }

    void noHitAddsEnergyOrChangesMomentum() {
        const std::array<std::optional<Shape>, 6> layers{std::nullopt,
                                                         Bladed{4, 0.024, 0.005, 0.008, 0.005},
                                                         test::sawLayer(3),
                                                         test::sawLayer(5, -1),
                                                         test::modelOf(test::sawLayer(3)),
                                                         Box{{0.036, 0.03, 0.008}}};
        int struck = 0;
        VERIFY_NO_FAULT(test::faultInCases(300, [&](test::Dice& dice) {
            Scene scene = duel(*layers[1], 0, dice.between(0.3, 1.5));
            for (Top& top : scene.tops) {
                top.layer.part.shape = layers.at(dice.bits() % layers.size());
                top.layer.friction = dice.between(0, 0.6);
                top.layer.restitution = dice.between(0, 1);
                top.spin = dice.between(-1000, 1000);
                top.tilt = dice.between(0, 0.04);
                top.lean = dice.between(-pi, pi);
                top.position.z() = dice.between(-0.001, 0.001);
            }
            Simulation simulation(scene);
            const WorldSample start = simulation.sample(0).world;
            WorldSample last = start;
            for (int tick = 1; tick <= 20; ++tick) {
                const WorldSample now = simulation.sample(0.001 * tick).world;
                EXPECT(now.total() <= last.total() + 1e-4 * start.total());
                EXPECT((now.momentum - start.momentum).norm() < 1e-12);
                // Overlap is pushed out in position, by microns, at momenta up to 0.3 kg m/s.
                EXPECT_NEAR((now.angularMomentum - start.angularMomentum).norm(), 0, 1e-6);
                EXPECT(now.penetration < 1e-4);
                last = now;
            }
            struck += last.hits.count > 0 ? 1 : 0;
        }));
        QCOMPARE_GT(struck, 270);
    }

    void aFaceASlopeAndARoundRimDiffer() {
        const double ofFaces = meanRecoil(test::sawLayer(3), 800);
        const double ofSlopes = meanRecoil(test::sawLayer(3), -800);
        const double ofRims = meanRecoil(Cylinder{0.024, 0.008}, 800);
        QCOMPARE_GT(ofFaces, 1.5 * ofSlopes);
        QCOMPARE_GT(ofSlopes, 1.5 * ofRims);
    }

    void attackChangesNothing() {
        Scene scene = duel(test::sawLayer(3), 800);
        const Frame mild = Simulation(scene).sample(0.02);
        scene.tops[0].layer.attack = 0.9;
        QCOMPARE(mild.world.hits.count, 1);
        QVERIFY(Simulation(scene).sample(0.02).bodies == mild.bodies);
    }

    void aPlainLayersAttackTurnsItsHitsOnAShapedOne() {
        const auto recoil = [](bool isShaped) {
            Scene scene = duel(Cylinder{0.025, 0.01}, 800);
            scene.tops[0].layer = {.attack = 0.3, .attackSpread = 0};
            if (!isShaped) {
                scene.tops[1].layer = {.attack = 0};
            }
            return Simulation(scene).sample(0.02).bodies[1].velocity;
        };
        QCOMPARE_GT(recoil(true).x(), 0.4); // restitution alone would give 0.2 m/s
        VERIFY_NEAR((recoil(true) - recoil(false)).norm(), 0, 1e-3);
    }

    void aMirroredLayerWithTheOppositeSpinGivesTheMirroredBattle() {
        for (const bool asModel : {false, true}) {
            const auto outcome = [&](double side) {
                const Shape layer = test::sawLayer(3, side);
                return Simulation(duel(asModel ? test::modelOf(layer) : layer, side * 800))
                    .sample(0.02);
            };
            const Frame left = outcome(1);
            const Frame right = outcome(-1);
            QCOMPARE(left.world.hits.count, 1);
            for (const int i : {0, 1}) {
                const Vec3 mirrored = right.bodies[i].velocity.cwiseProduct(Vec3(1, -1, 1));
                VERIFY_NEAR((left.bodies[i].velocity - mirrored).norm(), 0, 0.01);
                VERIFY_NEAR(left.bodies[i].angularVelocity.z(),
                            -right.bodies[i].angularVelocity.z(), 1);
            }
        }
    }
};

POLHODE_TEST(ShapedTopTest);

} // namespace polhode

#include "shaped_top_test.moc"
