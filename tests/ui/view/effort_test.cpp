#include "tests/support/dice.h"
#include "tests/support/test.h"
#include "ui/view/gl/damage.h"
#include "ui/view/gl/disc_cover.h"
#include "ui/view/gl/quality.h"

namespace polhode::ui {

/// The ways in which the renderer saves work. None of them needs OpenGL.
class EffortTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyWhatMovedIsDrawnAgain() {
        const Camera camera({.distance = 2});
        const Damage::Conditions conditions{camera.viewport().toSize(), Quality::Full, 0.004,
                                            false};
        const QRectF whole({}, camera.viewport());
        DrawList list{.solids = {{.figure = std::make_shared<Figure>(Shape(Sphere{0.05})),
                                  .color = Qt::red}}};
        Damage damage;
        QCOMPARE(damage.update(list, camera, conditions), std::vector{whole});
        QVERIFY(damage.update(list, camera, conditions).empty());
        list.solids[0].pose.position.x() = 0.01;
        const std::vector<QRectF> parts = damage.update(list, camera, conditions);
        QCOMPARE(parts.size(), 1);
        QVERIFY(parts[0].contains(camera.toScreen(Vec3::Zero())));
        QCOMPARE_LT(parts[0].width(), whole.width() / 4);
        QCOMPARE(damage.update(list, Camera({.distance = 3}), conditions), std::vector{whole});
    }

    void aDiscIsCulledOnlyWhenOthersHideAllOfIt() {
        constexpr int side = 150;
        DiscCover cover({side, side});
        std::vector<bool> covered(std::size_t{side} * side);
        test::Dice dice(2);
        int culled = 0;
        for (int i = 0; i < 400; ++i) {
            const Vec2 center = dice.vector(-10, side + 10).head<2>();
            const double radius = dice.between(1, i % 50 == 0 ? 45 : 14);
            bool shows = false;
            for (int cell = 0; cell < side * side; ++cell) {
                const int row = cell / side;
                if ((Vec2(cell % side + 0.5, row + 0.5) - center).norm() < radius) {
                    shows = shows || !covered[cell];
                    covered[cell] = true;
                }
            }
            QCOMPARE(cover.add(center, radius, radius), shows);
            culled += shows ? 0 : 1;
        }
        QCOMPARE_GT(culled, 100);
    }

    void qualityDropsWhenSlowAndComesBack() {
        QualityGovernor governor;
        governor.record(1);
        governor.record(0.02);
        QCOMPARE(governor.quality(), Quality::Full);
        for (int i = 0; i < 100; ++i) {
            governor.record(governor.quality() == Quality::Full ? 0.05 : 0.025);
        }
        QCOMPARE(governor.quality(), Quality::Quick);
        for (int i = 0; i < 100; ++i) {
            governor.record(0.005);
        }
        QCOMPARE(governor.quality(), Quality::Full);
    }
};

POLHODE_TEST(EffortTest);

} // namespace polhode::ui

#include "effort_test.moc"
