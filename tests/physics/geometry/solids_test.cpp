#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/ray.h"
#include "physics/geometry/tessellate.h"
#include "physics/scene/top/top_outline.h"
#include "physics/shapes/shapes.h"
#include "tests/support/property/property.h"
#include "tests/support/test.h"

namespace polhode {

/// Rays, bounds and meshes are three accounts of one solid, so each checks the others.
class SolidsTest : public QObject {
    Q_OBJECT

    static Pose anyPose(test::Dice& dice) {
        return {3 * dice.direction(), turnBy(2.5 * dice.direction())};
    }

    static Bowl stadium(BowlProfile profile) {
        return {profile, {{0, 0}, {0.1, 0}, {0.2, 0.02}, {0.4, 0.1}}, 0.4, 0.1, 0.1, {{pi, 1}}};
    }

    static std::vector<Shape> convexShapes() {
        return {Sphere{0.3},        Ellipsoid{{0.1, 0.2, 0.4}}, Box{{0.2, 0.5, 0.3}},
                Cylinder{0.2, 0.5}, Capsule{0.1, 0.4},          Cone{0.3, 0.5}};
    }

    static std::vector<Shape> allShapes() {
        std::vector<Shape> shapes = convexShapes();
        shapes.emplace_back(Lathe{{{0, 0.4}, {0.3, 0.4}, {0.1, 0.2}, {0.3, 0}, {0, 0}}});
        shapes.emplace_back(
            Compound{{{Sphere{0.1}, {Vec3(0.3, 0, 0)}}, {Box{{0.1, 0.2, 0.3}}, {}}}});
        for (const auto profile :
             {BowlProfile::Parabolic, BowlProfile::Spherical, BowlProfile::Drawn}) {
            shapes.emplace_back(stadium(profile));
        }
        return shapes;
    }

    static double volumeOf(const TriangleMesh& mesh) {
        double volume = 0;
        for (const auto& [a, b, c] : mesh.triangles) {
            volume += mesh.vertices[a].position.dot(
                          mesh.vertices[b].position.cross(mesh.vertices[c].position)) /
                      6;
        }
        return volume;
    }

private Q_SLOTS:

    void meshesEncloseTheTrueVolume() {
        const auto ratio = [](const Shape& shape, double volume) {
            return volumeOf(tessellate(shape, 256)) / volume;
        };
        VERIFY_NEAR(ratio(Box{{1, 2, 3}}, 6), 1, 1e-14);
        VERIFY_NEAR(ratio(Ellipsoid{{1, 2, 3}}, 8 * pi), 1, 5e-4);
        VERIFY_NEAR(ratio(Cylinder{2, 3}, 12 * pi), 1, 5e-4);
        VERIFY_NEAR(ratio(Cone{2, 3}, 4 * pi), 1, 5e-4);
        VERIFY_NEAR(ratio(Capsule{1, 2}, 10 * pi / 3), 1, 5e-4);
        VERIFY_NEAR(ratio(stadium(BowlProfile::Parabolic), pi * 0.16 * 0.1 / 2), 1, 1e-3);
    }

    void aRayAtAnyFacetMeetsTheExactSurfaceThere() {
        test::Dice dice(7);
        for (const Shape& shape : allShapes()) {
            const Pose pose = anyPose(dice);
            TriangleMesh mesh;
            mesh.append(tessellate(shape, 128), pose);
            QVERIFY(!mesh.triangles.empty());
            for (std::size_t i = 0; i < mesh.triangles.size(); i += 29) {
                const auto& [a, b, c] = mesh.triangles[i];
                const auto& v = mesh.vertices;
                const Vec3 middle = (v[a].position + v[b].position + v[c].position) / 3;
                const Vec3 normal = (v[b].position - v[a].position)
                                        .cross(v[c].position - v[a].position)
                                        .normalized();
                QVERIFY(normal.dot(v[a].normal) > 0.95);
                const auto hit = castRay({middle + 0.002 * normal, -normal}, shape, pose);
                QVERIFY(hit);
                VERIFY_NEAR(hit->distance, 0.002, 1e-3);
                QVERIFY(hit->normal.dot(normal) > 0.95);
            }
        }
    }

    void aHitOnAConvexShapeIsItsFarthestPointAlongTheNormal() {
        for (const Shape& shape : convexShapes()) {
            VERIFY_NO_FAULT(test::faultInCases(200, [&](test::Dice& dice) {
                const Pose pose = anyPose(dice);
                const Vec3 inside = pose.toWorld(Vec3(0, 0, 0.07) + 0.05 * dice.direction());
                const Vec3 direction = dice.direction();
                const Ray ray{inside - 100 * direction, direction};
                const auto hit = castRay(ray, shape, pose);
                EXPECT(hit.has_value());
                EXPECT_NEAR((ray.at(hit->distance) - pose.position).dot(hit->normal),
                            reachAlong(shape, pose.orientation.conjugate() * hit->normal), 1e-11);
                EXPECT(!castRay({inside, direction}, shape, pose));
                EXPECT(!castRay({ray.origin, -direction}, shape, pose));
            }));
        }
    }

    void boundsAreTightAroundTheMesh() {
        test::Dice dice(7);
        for (const Shape& shape : allShapes()) {
            const Pose pose =
                std::holds_alternative<Bowl>(shape) ? Pose{dice.direction()} : anyPose(dice);
            Bounds seen;
            for (const auto& vertex : tessellate(shape, 128).vertices) {
                seen.extend(pose.toWorld(vertex.position));
            }
            const Bounds bounds = boundsOf(shape, pose);
            VERIFY_NEAR((bounds.min() - seen.min()).norm() + (bounds.max() - seen.max()).norm(), 0,
                        1e-3);
        }
        QVERIFY(boundsOf(Plane{}).isEmpty());
    }

    void raysAlongTheAxisMeetPolesAndApexes() {
        VERIFY_NEAR(castRay({{0, 0, 2}}, Sphere{0.5})->distance, 1.5, 1e-15);
        VERIFY_NEAR(castRay({{0, 0, 2}}, Cylinder{0.5, 1})->distance, 1.5, 1e-15);
        VERIFY_NEAR(castRay({{0, 0, 2}}, Cone{0.5, 1})->distance, 1, 1e-15);
        VERIFY_NEAR(castRay({{0, 0, 2}}, stadium(BowlProfile::Parabolic))->distance, 2, 1e-14);
        VERIFY_NEAR(castRay({{5, 5, 2}}, Plane{})->distance, 2, 0);
        QVERIFY(!castRay({{0, 0, -1}, Vec3::UnitZ()}, Plane{}));
    }

    void hitsInABowlLieOnItsSurface() {
        test::Dice dice(7);
        for (const auto profile :
             {BowlProfile::Parabolic, BowlProfile::Spherical, BowlProfile::Drawn}) {
            const Bowl bowl = stadium(profile);
            for (int i = 0; i < 200; ++i) {
                const Ray ray{Vec3(0, 0, 0.06) + 0.03 * dice.direction(),
                              (dice.direction() - Vec3::UnitZ()).normalized()};
                const auto hit = castRay(ray, bowl);
                QVERIFY(hit);
                const Vec3 point = ray.at(hit->distance);
                VERIFY_NEAR(point.z(), BowlSurface(bowl).height(point.head<2>().norm()), 1e-13);
            }
        }
    }

    void aWallStopsRaysFromBothSidesButNotInAnExit() {
        const Bowl bowl = stadium(BowlProfile::Parabolic);
        VERIFY_NEAR(castRay({{0, 0, 0.15}, Vec3::UnitX()}, bowl)->normal.x(), -1, 1e-15);
        VERIFY_NEAR(castRay({{1, 0, 0.15}, -Vec3::UnitX()}, bowl)->distance, 0.6, 1e-15);
        QVERIFY(!castRay({{0, 0, 0.15}, -Vec3::UnitX()}, bowl));
        VERIFY_NEAR(castRay({{-1, 0, 0.15}, Vec3::UnitX()}, bowl)->distance, 1.4, 1e-15);
        VERIFY_NEAR(castRay({{-1, 0, 0.05}, Vec3::UnitX()}, bowl)->distance, 0.6, 1e-15);
        for (const auto& vertex : tessellateWall(bowl, 48).vertices) {
            QVERIFY(std::abs(std::atan2(vertex.position.y(), vertex.position.x())) < pi - 0.4999);
        }
    }

    void aDriverIsTheHullOfItsTipAndItsRim() {
        test::Dice dice(7);
        for (const Tip tip : {Tip::Ball, Tip::Flat, Tip::Sharp}) {
            for (const double radius : {0.001, 0.007, 0.009}) {
                const Top top{.driver = {.tip = tip, .tipRadius = radius}};
                for (int i = 0; i < 100; ++i) {
                    const Vec3 d = dice.direction();
                    const double across = d.head<2>().norm();
                    const double ofTip = tip == Tip::Ball
                                             ? radius * (1 + d.z())
                                             : (tip == Tip::Flat ? radius * across : 0);
                    VERIFY_NEAR(reachAlong(outlineOf(top).driver, d),
                                std::max(ofTip, 0.007 * across + 0.015 * d.z()), 1e-15);
                }
                VERIFY_NEAR(castRay({{0.02, 0, 1}}, outlineOf(top).whole())->distance, 0.969,
                            1e-15);
            }
        }
    }
};

POLHODE_TEST(SolidsTest);

} // namespace polhode

#include "solids_test.moc"
