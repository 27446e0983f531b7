#include "physics/geometry/contact/crossed_edges.h"
#include "tests/support/dice.h"
#include "tests/support/test.h"

namespace polhode::test {

/// The closed form for two edges against GJK.
class CrossedEdgesTest : public QObject {
    Q_OBJECT

    static Polytope anyPolytope(Dice& dice) {
        if (dice.below(4) == 0) {
            const Vec3 first = dice.vector(-0.6, 0.6);
            const Vec3 second = dice.vector(-0.6, 0.6);
            return trianglePolytope(first, second, -first - second);
        }
        Polytope box = boxPolytope(dice.vector(0.2, 1.2));
        box.isBox = dice.below(2) == 0;
        return box;
    }

private Q_SLOTS:
    void agreeWithGjkWhereverTheyAnswer() {
        Dice dice(1);
        int answered = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            const Polytope first = anyPolytope(dice);
            const Polytope second = anyPolytope(dice);
            const Vec3 place = 2 * dice.direction();
            Solid a{&first, {dice.orientation().toRotationMatrix(), place}, place, 1};
            const Solid b{&second, {dice.orientation().toRotationMatrix()}, Vec3::Zero(), 1};
            const auto far = nearestPoints(a, b, Vec3::Zero(), place.normalized(), infinity);
            if (!far) {
                continue;
            }
            // Moving along the normal keeps the nearest points, until the solids touch.
            const double gap = dice.between(-1e-3, 1e-2);
            a.centre = a.place.position += (gap - far->gap) * far->normal;
            const Vec3 guess = (far->normal + dice.vector(-0.01, 0.01)).normalized();
            const auto found = separationOfEdges(a, b, guess);
            if (found) {
                VERIFY_NEAR(found->gap, gapAlong(a, b, found->normal), 1e-11);
            }
            if (found && gap > 0) {
                ++answered;
                VERIFY_NEAR(found->gap, gap, 1e-9);
                VERIFY_NEAR((found->normal - far->normal).norm(), 0, 1e-6);
                const Vec3 midway = far->point + (gap - far->gap) / 2 * far->normal;
                VERIFY_NEAR((found->point - midway).norm(), 0, 1e-6);
            }
        }
        QCOMPARE_GT(answered, 100);
    }
};

POLHODE_TEST(CrossedEdgesTest);

} // namespace polhode::test

#include "crossed_edges_test.moc"
