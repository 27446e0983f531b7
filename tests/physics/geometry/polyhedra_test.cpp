#include "physics/geometry/contact/convex.h"
#include "physics/geometry/hull.h"
#include "physics/geometry/polygon.h"
#include "physics/geometry/ray.h"
#include "physics/geometry/width.h"
#include "physics/shapes/shapes.h"
#include "tests/support/input_error.h"
#include "tests/support/models.h"
#include "tests/support/property/property.h"
#include "tests/support/test.h"

#include <algorithm>
#include <random>

namespace polhode {

class PolyhedraTest : public QObject {
    Q_OBJECT

    std::mt19937 random_;
    const Box brick_{{0.2, 0.5, 0.3}};

    Vec3 anyDirection() {
        std::normal_distribution<double> normal;
        return Vec3{normal(random_), normal(random_), normal(random_)}.normalized();
    }

    static double missOf(const MassProperties& a, const MassProperties& b) {
        return std::abs(a.mass / b.mass - 1) + (a.center - b.center).norm() +
               (a.inertia - b.inertia).norm() / b.inertia.norm();
    }

    static MassProperties solidOf(const TriangleMesh& surface) {
        return unitMassProperties(test::meshOf(surface));
    }

    static std::vector<Polytope> convexParts(const Prism& prism) {
        std::vector<Polytope> parts;
        for (const Collider& collider : collidersOf(prism)) {
            parts.push_back(std::get<Polytope>(collider.geometry));
        }
        return parts;
    }

    static Prism letterU() {
        return {{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 1};
    }

private Q_SLOTS:
    void aLatticeHasTheHullOfItsBox() {
        for (const double size : {1e-4, 1.0, 1e3}) {
            const Pose pose{size * anyDirection(), turnBy(anyDirection())};
            std::vector<Vec3> points;
            for (int i = 0; i < 64; ++i) {
                const Vec3 point = size * Eigen::Vector3i(i % 4, i / 4 % 4, i / 16).cast<double>();
                points.emplace_back(pose.toWorld(point).cast<float>().cast<double>());
            }
            const Polytope hull = *sharedHull(points);
            QCOMPARE(hull.vertices.size(), 8);
            QCOMPARE(hull.faces.size(), 6);
            VERIFY_NEAR(unitMassProperties(hull).mass / std::pow(3 * size, 3), 1, 1e-5);
        }
    }

    void aFineBallKeepsAFewHundredCorners() {
        const Mesh ball = test::meshOf(tessellate(Sphere{1}, 120));
        QVERIFY(ball.data->closed);
        QVERIFY(ball.data->hull.vertices.size() <= 400);
        for (const Polytope::Face& face : ball.data->hull.faces) {
            VERIFY_NEAR(face.offset, 0.99, 0.01);
        }
        VERIFY_NEAR(reachAlong(ball, anyDirection()), 1, 1e-3);
    }

    void climbingFindsTheLeastWidth() {
        VERIFY_NO_FAULT(test::faultInCases(20, [&](test::Dice& dice) {
            const Vec3 radii = dice.vector(0.05, 1);
            const Quat turn = dice.orientation();
            const bool drum = dice.below(2) == 0;
            std::vector<Vec3> points(400);
            for (Vec3& point : points) {
                point = dice.direction();
                if (drum) {
                    point << point.head<2>().normalized(), std::copysign(1.0, point.z());
                }
                point = turn * radii.cwiseProduct(point);
            }
            const auto hull = sharedHull(points);
            double least = infinity;
            for (const Polytope::Face& face : hull->faces) {
                least =
                    std::min(least, face.offset - face.normal.dot(support(*hull, -face.normal)));
            }
            EXPECT_NEAR(leastWidthOf(*hull), least, 1e-9);
        }));
    }

    void onlyAModelMayBeFlat() {
        const std::vector<Vec3> sheet{{0, 0, 1}, {3, 0, 1}, {0, 4, 1}, {1, 1, 1}};
        QCOMPARE(test::inputErrorOf([&] { sharedHull(sheet); }), "all lie in one plane");
        VERIFY_NEAR(unitMassProperties(modelHull(sheet)).mass, 6 * 0.005, 1e-12);
    }

    void convexPiecesTileAnyStar() {
        VERIFY_NO_FAULT(test::faultInCases(60, [&](test::Dice& dice) {
            const int corners = 4 + static_cast<int>(dice.below(56));
            Prism star{{}, 2};
            for (int i = 0; i < corners; ++i) {
                const double angle = (corners % 2 == 0 ? 2 : -2) * pi * i / corners;
                star.outline.emplace_back(dice.between(0.2, 1) *
                                          Vec2(std::cos(angle), std::sin(angle)));
            }
            EXPECT_NEAR(unitMassProperties(star).mass, 2 * std::abs(signedArea(star.outline)),
                        1e-12);
            for (const Polytope& part : convexParts(star)) {
                EXPECT(sharedHull(part.vertices)->faces.size() == part.faces.size());
            }
        }));
    }

    void anOutlineMayBeUntidyButNotCrossed() {
        const Prism square{{{0, 0}, {0, 1}, {0, 1}, {1, 1}, {1, 0.5}, {1, 0}, {0, 0}}, 1};
        QCOMPARE(convexParts(square).size(), 1);
        QCOMPARE(convexParts(square)[0].faces.size(), 6);
        QCOMPARE(convexParts(letterU()).size(), 3);
        const Prism bow{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 1};
        QCOMPARE(test::inputErrorOf([&] { convexParts(bow); }), "crosses itself at (1, 1)");
    }

    void roundShapesHaveTheTextbookInertia() {
        const MassProperties cone = unitMassProperties(Cone{2, 3});
        VERIFY_NEAR(cone.mass, 4 * pi, 1e-12);
        VERIFY_NEAR(cone.center.z(), 0.75, 1e-12);
        VERIFY_NEAR(cone.inertia(2, 2) / cone.mass, 0.3 * 4, 1e-12);
        VERIFY_NEAR(cone.inertia(0, 0) / cone.mass, 3.0 / 20 * 4 + 3.0 / 80 * 9, 1e-12);
        VERIFY_NEAR(missOf(unitMassProperties(Capsule{2, 0}), unitMassProperties(Sphere{2})), 0,
                    1e-12);
    }

    void everyShapeWeighsAsItsSurfaceDoes() {
        const Lathe cup{{{0, 0}, {1, 0}, {1.2, 1}, {1, 1}, {0.8, 0.2}, {0, 0.2}}};
        const Compound pair{{{Cone{1, 2}, {Vec3(3, 1, 0), turnBy({1, 2, 0})}}, {brick_, {}}}};
        for (const Shape& shape : std::vector<Shape>{Capsule{1, 2}, cup, pair, letterU()}) {
            VERIFY_NEAR(missOf(solidOf(tessellate(shape, 100)), unitMassProperties(shape)), 0,
                        5e-3);
        }
    }

    void aClosedMeshMayBeWoundAnyWay() {
        for (const double share : {0.3, 1.0}) {
            TriangleMesh surface = tessellate(letterU(), 0);
            for (TriangleMesh::Triangle& triangle : surface.triangles) {
                if (std::bernoulli_distribution(share)(random_)) {
                    std::swap(triangle[0], triangle[1]);
                }
            }
            VERIFY_NEAR(missOf(solidOf(surface), unitMassProperties(letterU())), 0, 1e-12);
        }
    }

    void shellsAddUpAndCavitiesComeOff() {
        TriangleMesh surface = tessellate(Box{{2, 2, 2}}, 0);
        surface.append(tessellate(Box{{1, 1, 1}}, 0));
        VERIFY_NEAR(solidOf(surface).mass, 7, 1e-12);
        surface.append(tessellate(Box{{2, 2, 2}}, 0), {Vec3(2, 0, 0)});
        VERIFY_NEAR(solidOf(surface).mass, 15, 1e-12);
    }

    void everyFormOfABoxMeetsRaysAlike() {
        const std::vector<Shape> forms{
            Hull{boxPolytope(brick_.size).vertices},
            Prism{{{-0.1, -0.15}, {0.1, -0.15}, {0.1, 0.15}, {-0.1, 0.15}}, 0.5},
            test::meshOf(tessellate(Box{4 * brick_.size}, 0), 0.25)};
        for (const Shape& form : forms) {
            VERIFY_NEAR(missOf(unitMassProperties(form), unitMassProperties(brick_)), 0, 1e-12);
            QVERIFY(boundsOf(form).isApprox(boundsOf(brick_)));
            QVERIFY(!castRay({Vec3::Zero(), anyDirection()}, form));
            for (int i = 0; i < 200; ++i) {
                const Vec3 origin = anyDirection();
                const Ray ray{origin, (0.3 * anyDirection() - origin).normalized()};
                const RayHit wanted = castRay(ray, brick_).value_or(RayHit{});
                const RayHit hit = castRay(ray, form).value_or(RayHit{});
                VERIFY_NEAR(hit.distance, wanted.distance, 1e-12);
                QVERIFY(hit.normal.isApprox(wanted.normal));
            }
        }
    }

    void aRayGoesIntoANotch() {
        VERIFY_NEAR(castRay({{1.5, 0, 5}}, letterU()).value_or(RayHit{}).distance, 4, 1e-12);
        QVERIFY(!castRay({{1.5, -5, 1.5}, Vec3::UnitY()}, letterU()));
    }

    void aSegmentIsMetWithinTheRaysReach() {
        const Segment line{{0, 0, 0}, {2, 0, 2}};
        const RayHit hit = castRay({{1, 0, 5}}, line).value_or(RayHit{});
        VERIFY_NEAR(hit.distance, 4, 1e-12);
        QVERIFY(hit.normal.isApprox(Vec3(-1, 0, 1).normalized()));
        QVERIFY(!castRay({{1, 0.01, 5}}, line));
        QVERIFY(castRay({.origin = {1, 0.01, 5}, .spread = 0.003}, line));
        QVERIFY(!castRay({.origin = {2.1, 0, 5}, .spread = 0.003}, line));
    }
};

POLHODE_TEST(PolyhedraTest);

} // namespace polhode

#include "polyhedra_test.moc"
