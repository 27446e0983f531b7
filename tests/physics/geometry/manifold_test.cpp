#include "physics/geometry/contact/collide.h"
#include "tests/support/property/property.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class ManifoldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void logsThatCrossAtASlantAreAlsoHeldAtTheirEnds() {
        constexpr double radius = 0.3;
        constexpr double halfLength = 0.5;
        constexpr double sag = 0.002;
        const Collider log = makeCollider(Revolved({{-halfLength, radius}, {halfLength, radius}}));
        for (const double angle : {0.03, 0.15, 0.4}) {
            const Transform upper{turnAbout(Vec3::UnitX(), angle).toRotationMatrix(),
                                  Vec3(2 * radius - sag, 0, 0)};
            Manifold manifold;
            collide(log, upper, log, {}, 0.05, manifold, Precision::Rough);
            std::vector<double> gaps;
            for (const ContactPoint& point : manifold.points()) {
                gaps.push_back(point.gap);
            }
            std::ranges::sort(gaps);
            // Where the lower log ends, the axes have drawn this far apart sideways.
            const double aside = halfLength * std::cos(angle) * std::sin(angle);
            const double atEnd = std::hypot(2 * radius - sag, aside) - 2 * radius;
            QCOMPARE(gaps.size(), 3);
            QCOMPARE_LT(std::abs(gaps[0] + sag), 1e-6);
            QCOMPARE_LT(std::abs(gaps[1] - atEnd), 1e-6);
            QCOMPARE_LT(std::abs(gaps[2] - atEnd), 1e-6);
        }
    }

    void aBoxReachesAsFarAsItsFarthestCorner() {

        const Polytope box = boxPolytope({0.9, 0.7, 0.6});
        const Polytope corners{box.vertices};
        VERIFY_NO_FAULT(test::faultInCases(100, [&](test::Dice& dice) {
            const Vec3 direction = dice.direction();
            EXPECT(support(box, direction) == support(corners, direction));
        }));
    }
};

POLHODE_TEST(ManifoldTest);

} // namespace polhode

#include "manifold_test.moc"
