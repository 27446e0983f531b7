#include "physics/run/simulation/simulation.h"
#include "physics/scene/formula/formulas.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class NutationTest : public QObject {
    Q_OBJECT

    static Scene heavyFlatTip() {
        Scene scene;
        test::addScenery(scene, Plane{});
        Top& top = test::addTop(scene, 838, 0.052);
        top.layer.part.mass = 0.044;
        top.disc.part.mass = 0.032;
        top.driver.part.mass = 0.01;
        top.driver.tip = Tip::Flat;
        top.position.z() = tipRadius(top.driver) * std::sin(top.tilt);
        return scene;
    }

    static double read(const Frame& frame, const std::string& quantity) {
        return readChannel(frame, {frame.scene->tops[0].id, quantity});
    }

private Q_SLOTS:
    // On a smooth floor the centre of mass stays put, and the slow rate is m g h / L.
    void theSlowPrecessionLeavesOutTheNod() {
        for (const double spin : {700, -700}) {
            Scene scene;
            test::addScenery(scene, Plane{}, Vec3::Zero(), {.friction = 0});
            Top& top = test::addTop(scene, spin, 0.2);
            top.driver = {.tip = Tip::Sharp, .friction = 0, .rollingDamping = 0};
            top.angularVelocity =
                launchPose(top).orientation * Vec3(1.5, 0, spin); // more would lift the tip
            const MassProperties mass = massProperties(top);
            const double momentum = mass.inertia(2, 2) * spin;
            Simulation simulation(scene);
            for (const double time : {0.3, 0.3013, 0.4}) {
                const Frame frame = simulation.sample(time);
                VERIFY_NEAR(read(frame, "slow_precession") * momentum /
                                (mass.mass * 9.81 * mass.center.z()),
                            1, 0.01);
                VERIFY_NEAR(read(frame, "nutation_rate") * mass.inertia(0, 0) / std::abs(momentum),
                            1, 0.01);
                // The precession turns the axis too, so the kick's share swings by twice that.
                const double turning =
                    std::abs(read(frame, "nutation") * momentum / mass.inertia(0, 0));
                VERIFY_NEAR(turning, 1.5,
                            2.1 * std::abs(read(frame, "slow_precession")) * std::sin(0.2));
            }
        }
    }

    void anUprightTopHasNoPrecession() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addTop(scene, 700, 0);
        const Frame frame = Simulation(scene).sample(0.1);
        QCOMPARE(read(frame, "slow_precession"), 0);
        VERIFY_NEAR(read(frame, "nutation"), 0, 1e-9);
    }

    // The rim rolls when the tip's swing h t W matches its speed a w, where W = w I3 / I1.
    void aHardFlatTipNodsUntilItsRimRolls() {
        for (const std::optional<double> modulus : {std::optional<double>(), {2e9}}) {
            Scene scene = heavyFlatTip();
            scene.tops[0].driver.modulus = modulus;
            const MassProperties mass = massProperties(scene.tops[0]);
            const double rolling =
                0.0008 * mass.inertia(0, 0) / (mass.center.z() * mass.inertia(2, 2));
            VERIFY_NEAR(read(Simulation(scene).sample(2), "nutation") / rolling, 1, 0.05);
        }
    }

    void aRubberTipStaysCalmAndBrakesAsAWholeFace() {
        Scene scene = heavyFlatTip();
        scene.tops[0].driver.modulus = 5e6;
        const MassProperties mass = massProperties(scene.tops[0]);
        const Frame frame = Simulation(scene).sample(1);
        const double friction = (Material().friction + scene.tops[0].driver.friction) / 2;
        const double braking = 2 * friction * mass.mass * 9.81 * 0.0008 / (3 * mass.inertia(2, 2));
        QCOMPARE_LT(read(frame, "nutation"), 1e-3);
        VERIFY_NEAR((838 - read(frame, "spin")) / braking, 1, 0.2);
        VERIFY_NEAR(frame.world.residual() / frame.world.startingEnergy, 0, 1e-5);
    }
};

POLHODE_TEST(NutationTest);

} // namespace polhode

#include "nutation_test.moc"
