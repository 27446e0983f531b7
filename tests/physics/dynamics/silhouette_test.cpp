#include "physics/geometry/ray.h"
#include "physics/geometry/silhouette.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

namespace polhode {

class SilhouetteTest : public QObject {
    Q_OBJECT

    /// By counting the rays that hit, for a shape within 1 m of its origin.
    static double shadowArea(const Shape& shape, const Vec3& direction) {
        constexpr int rays = 20000;
        const Vec3 u = direction.unitOrthogonal();
        int hits = 0;
        for (int i = 0; i < rays; ++i) {
            const Vec3 offset = turnAbout(direction, 2 * pi * std::numbers::phi * i) * u *
                                std::sqrt((i + 0.5) / rays);
            hits += castRay({offset - 2 * direction, direction}, shape) ? 1 : 0;
        }
        return pi * hits / rays;
    }

    static void compareWithShadows(const Shape& shape, const std::vector<Vec3>& directions) {
        const Silhouette silhouette = silhouetteOf(shape);
        for (const Vec3& direction : directions) {
            VERIFY_NEAR(silhouette.sweptVolumeRate(direction) / shadowArea(shape, direction), 1,
                        0.02);
        }
    }

private Q_SLOTS:
    void aConvexShapeShowsItsShadowFromAnySide() {
        for (const Shape& shape : std::vector<Shape>{
                 Capsule{0.4, 1}, Cone{0.7, 0.9}, Lathe{{{0, -0.8}, {0.7, 0.3}, {0, 0.6}}},
                 Hull{{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {-0.5, -0.5, -0.5}}},
                 Prism{{{-0.7, 0}, {0.7, -0.4}, {0, 0.8}}, 0.9},
                 test::meshOf(tessellate(Ellipsoid{{1, 2, 1.5}}, 40), 0.45)}) {
            compareWithShadows(shape, {Vec3::UnitX(), Vec3::UnitZ(), Vec3(2, -3, 6) / 7});
        }
    }

    void aHiddenPartIsNotCounted() {
        const Compound dumbbell{{{Sphere{0.4}, {Vec3(0.5, 0, 0)}}, {Sphere{0.4}, {{-0.5, 0, 0}}}}};
        const Lathe spool{{{0, -0.6}, {0.7, -0.6}, {0.2, 0}, {0.7, 0.6}, {0, 0.6}}};
        const Prism dart{{{-0.6, -0.6}, {0, 0}, {0.6, -0.6}, {0, 0.8}}, 0.8};
        for (const Shape& shape : std::vector<Shape>{dumbbell, spool, dart}) {
            compareWithShadows(shape, {Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitZ()});
        }
        VERIFY_NEAR(silhouetteOf(dumbbell).reach, 0.9, 1e-9);
    }
};

POLHODE_TEST(SilhouetteTest);

} // namespace polhode

#include "silhouette_test.moc"
