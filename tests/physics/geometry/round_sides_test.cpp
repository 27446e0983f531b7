#include "physics/geometry/contact/round_sides.h"
#include "tests/support/dice.h"
#include "tests/support/test.h"

namespace polhode::test {

/// The closed forms for cylinders and cones against GJK.
class RoundSidesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreeWithGjkWhereverTheyAnswer() {
        Dice dice(1);
        int answered = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            const auto drum = [&] {
                const double radius = dice.between(0.5, 1);
                const double half = dice.between(0.1, 0.6);
                return Revolved({{-half, radius},
                                 {half, trial % 2 == 0 ? radius : radius * dice.between(0.8, 1)}});
            };
            const Revolved first = drum();
            const Revolved second = drum();
            const double lean = trial % 3 == 0 ? 1.5 : 0.1;
            const Vec3 place = Vec3(2.4, 0, 0) + dice.vector(-0.2, 0.2);
            const Solid a{
                &first, {turnBy(dice.vector(-lean, lean)).toRotationMatrix(), place}, place, 1.2};
            const Solid b{&second,
                          {turnBy(dice.vector(-0.1, 0.1)).toRotationMatrix(), Vec3::Zero()},
                          Vec3::Zero(),
                          1.2};
            const auto wanted = nearestPoints(a, b, Vec3::Zero(), Vec3::UnitX(), infinity);
            const auto found =
                wanted ? separationOfRoundSides(
                             a, b, (wanted->normal + dice.vector(-0.03, 0.03)).normalized())
                       : std::nullopt;
            if (wanted && found) {
                ++answered;
                VERIFY_NEAR(found->gap, wanted->gap, 1e-9);
                VERIFY_NEAR((found->normal - wanted->normal).norm(), 0, 1e-4);
                VERIFY_NEAR((found->point - wanted->point).norm(), 0, 1e-3);
            }
        }
        QVERIFY(answered > 1000);
    }

    void rimsThatCrossAreFoundApartAndInTouch() {
        Dice dice(2);
        const Revolved drum({{-0.5, 1}, {0.5, 1}});
        for (int trial = 0; trial < 200; ++trial) {
            // Each is tilted towards x, and the second is then turned about it.
            const auto tilted = [&] { return turnAbout(Vec3::UnitY(), dice.between(0.5, 1.1)); };
            const Solid b{&drum, {tilted().toRotationMatrix()}, Vec3::Zero(), 1.2};
            const Quat crossing = turnAbout(Vec3::UnitX(), dice.between(0.5, 2.6));
            Solid a{&drum, {(crossing * tilted()).toRotationMatrix()}, Vec3::Zero(), 1.2};
            const double gap = dice.between(-1e-3, 1e-2);
            const Vec3 onB = b.farthest(Vec3::UnitX());
            a.centre = a.place.position = onB + gap * Vec3::UnitX() - a.farthest(-Vec3::UnitX());
            const Vec3 guess = (Vec3::UnitX() + dice.vector(-0.03, 0.03)).normalized();
            const Separation found =
                separationOfRoundSides(a, b, guess).value_or(Separation{guess, infinity, onB});
            VERIFY_NEAR(found.gap, gap, 1e-12);
            VERIFY_NEAR((found.normal - Vec3::UnitX()).norm(), 0, 1e-8);
            VERIFY_NEAR((found.point - onB - gap / 2 * Vec3::UnitX()).norm(), 0, 1e-8);
        }
    }
};

POLHODE_TEST(RoundSidesTest);

} // namespace polhode::test

#include "round_sides_test.moc"
