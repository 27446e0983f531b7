#include "physics/geometry/contact/collide.h"
#include "physics/geometry/contact/nearest.h"
#include "physics/geometry/contact/zonoid.h"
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

    void whatIsNearTheSlopeOfAFlatConeIsNotBehindItsBase() {
        const Collider cone = makeCollider(Revolved({{0, 0.2}, {0.08, 0}}));
        const Vec3 normal = Vec3(0.08, 0, 0.2).normalized();
        const Vec3 onSlope(0.195, 0, 0.002);
        for (const double gap : {-2e-4, 0.0, 1e-3}) {
            // A long, thin rod that lies level across the slope.
            const Collider rod = makeCollider(boxPolytope({1e-3, 0.4, 1e-3}));
            const Vec3 corner = support(std::get<Polytope>(rod.geometry), -normal);
            const Transform place{Mat3::Identity(),
                                  onSlope + gap * normal - Vec3(corner.x(), 0, corner.z())};
            Manifold manifold;
            collide(rod, place, cone, {}, 0.003, manifold);
            QVERIFY(!manifold.empty());
            const ContactPoint deepest =
                std::ranges::min(manifold.points(), {}, &ContactPoint::gap);
            VERIFY_NEAR(deepest.gap, gap, 1e-6);
            VERIFY_NEAR(deepest.normal.dot(normal), 1, 1e-4);
        }
    }

    void zonoidsAreAsFarApartAsGjkFinds() {
        int tried = 0;
        int solved = 0;
        VERIFY_NO_FAULT(test::faultInCases(3000, [&](test::Dice& dice) {
            const auto anyZonoid = [&] {
                const Vec3 size = dice.vector(0.1, 1);
                const std::array<Collider::Geometry, 3> kinds{
                    boxPolytope(size), Revolved({{0, size.x()}, {size.y(), size.x()}}),
                    Revolved({{0, 0, size.x()}, {size.y(), 0, size.x()}})};
                return makeCollider(kinds[dice.below(kinds.size())]);
            };
            const Collider first = anyZonoid();
            const Collider second = anyZonoid();
            const Solid b = solidOf(second, {dice.orientation().toRotationMatrix()});
            Transform place{dice.orientation().toRotationMatrix(), 5 * dice.direction()};
            const auto far = nearestPoints(solidOf(first, place), b, Vec3::Zero(),
                                           place.position.normalized(), infinity);
            EXPECT(far.has_value());
            // Moving them along their normal keeps their nearest points.
            const double gap = dice.below(2) == 0 ? dice.between(0, 0.3) : dice.between(-1e-4, 0);
            place.position -= (far->gap - gap) * far->normal;
            const Solid a = solidOf(first, place);
            const auto found = separationOfZonoids(
                a, b, (far->normal + 0.2 * dice.direction()).normalized(), 1e-3);
            ++tried;
            if (found) {
                ++solved;
                // An overlap may have a shorter way out than the way that it was made.
                EXPECT(found->gap > gap - 1e-5 && found->gap < std::max(gap, 0.0) + 1e-5);
                EXPECT_NEAR(gapAlong(a, b, found->normal), found->gap, 1e-12);
                const Vec3 half = found->gap / 2 * found->normal;
                EXPECT_NEAR(nearestOn(a, found->point + half).distance, 0, 2e-5);
                EXPECT_NEAR(nearestOn(b, found->point - half).distance, 0, 2e-5);
            }
        }));
        // Most of the rest lie on a cylinder's end.
        QCOMPARE_GT(solved, 0.8 * tried);
    }

    void aBoxIsAsNearAsItsFacesAndEdges() {
        const Polytope box = boxPolytope({0.9, 0.7, 0.6});
        const Polytope general{box.vertices, box.faces};
        VERIFY_NO_FAULT(test::faultInCases(500, [&](test::Dice& dice) {
            const Vec3 point = dice.vector(-0.7, 0.7);
            const Nearest found = nearestOn({&box}, point);
            const Nearest wanted = nearestOn({&general}, point);
            EXPECT_NEAR(found.distance, wanted.distance, 1e-14);
            EXPECT_NEAR((found.normal - wanted.normal).norm(), 0, 1e-12);
        }));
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
