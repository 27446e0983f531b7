#include "physics/dynamics/model/rotor.h"
#include "tests/support/property/property.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class RotorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneLongTurnOfASymmetricBodyEqualsManyShortOnes() {
        const Rotor rotor(Vec3(6e-6, 6e-6, 1e-5).asDiagonal());
        const Vec3 momentum(1e-4, 0, 1e-2);
        Quat stepped = Quat::Identity();
        for (int i = 0; i < 10000; ++i) {
            stepped = rotor.turn(stepped, momentum, 1e-4);
        }
        VERIFY_NEAR(stepped.angularDistance(rotor.turn(Quat::Identity(), momentum, 1)), 0, 1e-9);
    }

    void thePolhodeKeepsEnergyAndMomentumAndPassesThroughTheSpin() {
        VERIFY_NO_FAULT(test::faultInCases(40, [&](test::Dice& dice) {
            const Mat3 inertia =
                (dice.below(4) == 0 ? Vec3(1, 1, 2) : dice.vector(0.5, 2)).asDiagonal();
            const Vec3 spin = dice.vector(-1, 1);
            double nearest = infinity;
            for (const Vec3& point : Rotor(inertia).polhode(inertia * spin, 2000)) {
                EXPECT_NEAR(point.dot(inertia * point), spin.dot(inertia * spin), 1e-9);
                EXPECT_NEAR((inertia * point).norm(), (inertia * spin).norm(), 1e-9);
                nearest = std::min(nearest, (point - spin).norm());
            }
            EXPECT_NEAR(nearest, 0, 0.01);
        }));
    }

    void anyBodyKeepsItsEnergyAtAnySpin() {
        VERIFY_NO_FAULT(test::faultInCases(40, [&](test::Dice& dice) {
            const Mat3 axes = dice.orientation().toRotationMatrix();
            const Mat3 inertia = axes * dice.vector(0.1, 2).asDiagonal() * axes.transpose();
            const Rotor rotor(inertia);
            const Vec3 momentum = inertia * dice.vector(-1, 1) * std::pow(10, dice.between(0, 3.5));
            const auto energy = [&](const Quat& q) {
                return momentum.dot(rotor.inverseInertia(q.toRotationMatrix()) * momentum) / 2;
            };
            Quat orientation = Quat::Identity();
            EXPECT_NEAR(energy(orientation) / momentum.dot(inertia.inverse() * momentum), 0.5,
                        1e-12);
            for (int i = 0; i < 100; ++i) {
                orientation = rotor.turn(orientation, momentum, 1e-3);
            }
            EXPECT_NEAR(energy(orientation) / energy(Quat::Identity()), 1, 1e-7);
        }));
    }
};

POLHODE_TEST(RotorTest);

} // namespace polhode

#include "rotor_test.moc"
