#include "physics/scene/top/top_outline.h"
#include "physics/shapes/shapes.h"
#include "tests/support/test.h"
#include "ui/things/shapes/shapes.h"
#include "ui/things/top_model.h"

#include <set>

namespace polhode::ui {

class TopModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bladesFollowTheirCountAndTheAttack() {
        const double notch = 0.875 * 2 * pi / 5;
        const Layer mild{.attack = 0.05, .blades = 5};
        const Layer fierce{.attack = 0.4, .blades = 5};
        VERIFY_NEAR(rimRadiusAt(fierce, 2 * pi / 5), 1, 1e-12);
        QVERIFY(rimRadiusAt(fierce, notch) < rimRadiusAt(mild, notch));
        QVERIFY(rimRadiusAt(mild, notch) < 1);
        QCOMPARE(rimRadiusAt({.attack = 0, .blades = 5}, notch), 1.0);
        QCOMPARE(rimRadiusAt({.attack = 0.4, .blades = 0}, notch), 1.0);
    }

    void eachTipHasItsOwnLookWithinWhatTouches() {
        FigureLibrary library;
        std::set<QRgb> colors;
        for (const Tip tip : {Tip::Ball, Tip::Flat, Tip::Sharp}) {
            const Top top{.driver = {.tip = tip}};
            const std::vector<Solid> solids = solidsOf(top, Qt::red, library);
            colors.insert(solids.at(2).color.rgb());
            VERIFY_NEAR(solids.at(2).localBounds().min().z(), 0, 1e-12);
            for (int degrees = 0; degrees <= 90; degrees += 5) {
                const Vec3 down(std::sin(degrees * pi / 180), 0, -std::cos(degrees * pi / 180));
                QVERIFY(reachAlong(std::get<Profile>(solids.at(3).figure->form()), down) <=
                        reachAlong(outlineOf(top).driver, down) + 1e-12);
            }
        }
        QCOMPARE(colors.size(), 3U);
    }
};

POLHODE_TEST(TopModelTest);

} // namespace polhode::ui

#include "top_model_test.moc"
