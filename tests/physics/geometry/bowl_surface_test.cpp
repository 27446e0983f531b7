#include "physics/geometry/bowl_surface.h"
#include "tests/support/test.h"

namespace polhode {

class BowlSurfaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nearestPointIsTheFootOfTheNormal() {
        const std::vector<Vec2> drawn{{0, 0}, {0.05, 0}, {0.1, 0.01}, {0.2, 0.05}};
        for (const auto profile :
             {BowlProfile::Parabolic, BowlProfile::Spherical, BowlProfile::Drawn}) {
            const BowlSurface surface(Bowl{profile, drawn, 0.2, 0.05});
            VERIFY_NEAR(surface.height(0.2), 0.05, 1e-15);
            for (int i = 0; i < 20; ++i) {
                const auto foot = surface.at(0.01 * i);
                const auto found = surface.nearest(foot.point + 0.01 * foot.normal);
                VERIFY_NEAR((found.point - foot.point).norm(), 0, 1e-11);
            }
        }
    }

    void drawnProfileKeepsAFlatFloorFlat() {
        const BowlSurface surface(
            Bowl{BowlProfile::Drawn, {{0, 0}, {0.1, 0}, {0.12, 0.04}}, 0.12, 0.04});
        QCOMPARE(surface.height(0.09), 0.0);
    }
};

POLHODE_TEST(BowlSurfaceTest);

} // namespace polhode

#include "bowl_surface_test.moc"
