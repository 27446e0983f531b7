#include "physics/dynamics/solver/dry_friction.h"
#include "physics/dynamics/solver/patch_friction.h"
#include "tests/support/property/property.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class FrictionTest : public QObject {
    Q_OBJECT

    /// Force and torque of a unit disc, summed over its area.
    static Vec2 summedOverDisc(double speed, double spin) {
        constexpr int cells = 400;
        Vec2 sum = Vec2::Zero();
        for (int ring = 0; ring < cells; ++ring) {
            const double r = std::sqrt((ring + 0.5) / cells);
            for (int sector = 0; sector < cells; ++sector) {
                const double angle = 2 * pi * (sector + 0.5) / cells;
                const Vec2 around(-std::sin(angle), std::cos(angle));
                const Vec2 slip = (Vec2(speed, 0) + spin * r * around).normalized();
                sum += Vec2(slip.x(), r * slip.dot(around)) / (cells * cells);
            }
        }
        return sum;
    }

private Q_SLOTS:
    void patchLawMatchesTheSumOverADisc() {
        for (const double speed : {0.01, 0.3, 0.9, 1.0, 1.1, 3.0, 100.0}) {
            const FrictionAxes axes = patchFriction(speed, 1);
            const double size = std::hypot(axes.sliding * speed, axes.drilling);
            const Vec2 summed = summedOverDisc(speed, 1);
            VERIFY_NEAR(square(axes.sliding) * speed / size, summed[0], 3e-4);
            VERIFY_NEAR(square(axes.drilling) / size, summed[1], 3e-4);
        }
    }

    void frictionSticksOrOpposesTheSlipThatIsLeft() {
        int stuck = 0;
        VERIFY_NO_FAULT(test::faultInCases(500, [&](test::Dice& dice) {
            const Mat3 turn = dice.orientation().toRotationMatrix();
            const Mat3 mobility = turn * dice.vector(0.1, 10).asDiagonal() * turn.transpose();
            const Vec3 free = dice.vector(-3, 3);
            DryFriction<3> friction{.axes = dice.vector(0.1, 2)};
            const bool isPoint = dice.below(2) == 0;
            friction.axes[2] = isPoint ? 0 : friction.axes[2];
            const Vec3 impulse = friction.solve(free, mobility, 1.5);
            EXPECT(!isPoint || impulse[2] == 0);
            const Vec3 slip = friction.axes.cwiseProduct(free + mobility * impulse);
            const Vec3 share = impulse.cwiseQuotient(1.5 * friction.axes.cwiseMax(0.1));
            EXPECT(share.norm() <= 1 + 1e-6);
            EXPECT_NEAR((slip + slip.norm() * share).norm(), 0, 1e-5);
            stuck += friction.isStuck() ? 1 : 0;
        }));
        QVERIFY(stuck > 50 && stuck < 450);
    }

    // As in the tail of a Gaussian pulse.
    void theFaintestSlipMeetsTheSameLaw() {
        const Mat3 mobility{{3, 1, 0}, {1, 2, 0.5}, {0, 0.5, 4}};
        for (const double load : {0.1, 100.0}) {
            const auto impulseAt = [&](double scale) -> Vec3 {
                DryFriction<3> friction{.axes = {0.5, 0.5, 0.01}};
                return friction.solve(scale * Vec3(1, 2, 3), mobility, scale * load) / scale;
            };
            for (const double scale : {1e-45, 1e-120, 1e-290, 1e100}) {
                VERIFY_NEAR((impulseAt(scale) - impulseAt(1)).norm(), 0, 1e-9);
            }
        }
    }
};

POLHODE_TEST(FrictionTest);

} // namespace polhode

#include "friction_test.moc"
