#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/view/scene_view.h"

#include <QFile>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

/// Everyday jobs from a new scene, by mouse and keys alone.
class JobsTest : public QObject, CountedUser {
    Q_OBJECT

private Q_SLOTS:
    void init() { QVERIFY(start()); }

    void cleanup() { user.reset(); }

    void everyToolButtonFitsTheSmallestWindow() {
        QCOMPARE(user->window.size(), QSize(1280, 720));
        const auto* strip = user->window.findChild<QToolBar*>("tool-bar");
        for (QAction* action : strip->actions()) {
            QVERIFY2(strip->widgetForAction(action)->isVisible(), qPrintable(action->text()));
        }
    }

    void aBoxSlidesDownARamp() {
        QVERIFY(chooseFromPalette("palette-apparatus", "tool-ramp"));
        QVERIFY(click(Vec3::Zero()));
        QVERIFY(enter("orientation.y", "25"));

        key(Qt::Key_2);
        QVERIFY(click(scene().bodies.back().pose.toWorld({-0.3, 0, 0})));
        QVERIFY(enter("material.friction", "0.3"));
        // A step, as the slide is over in a moment.
        key(Qt::Key_Period);
        QVERIFY(user->settle());

        const double slope = 25 * pi / 180;
        const double expected = 9.81 * (std::sin(slope) - 0.3 * std::cos(slope));
        VERIFY_NEAR(run().frame()->bodies.back().acceleration.norm(), expected, 1e-6);
        VERIFY_NEAR(readOff("acceleration.magnitude"), expected, 0.005);
        QCOMPARE_LE(gestures, 12);
    }

    void aPendulumSwings() {
        QVERIFY(chooseFromPalette("palette-apparatus", "tool-pendulum"));
        QVERIFY(drag({0, 0, 0.2}, {0.06, 0, 0.05}));
        QCOMPARE(scene().joints.size(), 1U);
        const Vec3 arm = scene().bodies.back().pose.position - *scene().joints[0].anchorB;
        const double amplitude = std::atan2(arm.x(), -arm.z());
        const double period =
            4 * std::sqrt(arm.norm() / 9.81) * std::comp_ellint_1(std::sin(amplitude / 2));
        QVERIFY(playTo(period));
        QCOMPARE(gestures, 4);

        const auto& samples = run().recording().samples();
        const auto offset = [&](const Frame& sample) {
            return sample.bodies.back().pose.position.x() - scene().joints[0].anchorB->x();
        };
        QVERIFY(test::eventually([&] { return samples.back().time > period; }));
        const auto past =
            std::ranges::find_if(samples, [&](const Frame& sample) { return offset(sample) < 0; });
        QVERIFY(past != samples.end() && past != samples.begin());
        const Frame& before = *std::prev(past);
        const double crossing =
            std::lerp(before.time, past->time, offset(before) / (offset(before) - offset(*past)));
        VERIFY_NEAR(4 * crossing, period, 1e-4);
    }

    void aLiveValueGoesOnAChart() {
        key(Qt::Key_1);
        QVERIFY(click(Vec3::Zero()));
        const Body ball = scene().bodies.back();
        key(Qt::Key_Q);
        QVERIFY(click({0.3, 0, 0}));
        QVERIFY(playTo(0.2));

        gestures = 1;
        user->clickInView(ball.pose.position);
        QWidget* button = reach("plot:contact.normal_force");
        QVERIFY(button);
        ++gestures;
        QTest::mouseClick(button, Qt::LeftButton);
        QCOMPARE(gestures, 2);

        const Channel wanted{ball.id, "contact.normal_force"};
        QList<QPointF> curve;
        QVERIFY(test::eventually([&] {
            for (const Chart* chart : user->window.charts().charts()) {
                if (!chart->curves().empty() && chart->curves()[0].channel == wanted) {
                    curve = chart->points(0);
                }
            }
            return curve.size() > 1;
        }));
        VERIFY_NEAR(curve.back().y(), 9.81 * massProperties(ball).mass, 1e-6);
    }

    void aTopsDecayIsExported() {
        key(Qt::Key_4);
        QVERIFY(click(Vec3::Zero()));
        QVERIFY(enter("spin", "9000 rpm"));
        QVERIFY(playTo(1));
        key(Qt::Key_Space);
        QVERIFY(user->settle());
        gestures += 3; // a right click, the menu's entry, and the file's name
        user->willChooseFile(user->folder.filePath("decay"));
        QVERIFY(user->chooseFromContextMenu(*user->window.charts().charts().front()->viewport(),
                                            "Export Spin"));
        QVERIFY(user->finishDialogs());
        QCOMPARE_LE(gestures, 8);

        QFile file(user->folder.filePath("decay.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArrayList rows = file.readAll().trimmed().split('\n');
        QVERIFY(rows.size() > 100);
        const auto spinIn = [](const QByteArray& row) { return row.split(',').last().toDouble(); };
        VERIFY_NEAR(spinIn(rows[1]), 300 * pi, 1e-6);
        QVERIFY(spinIn(rows.last()) < spinIn(rows[50]) && spinIn(rows[50]) < spinIn(rows[1]));
        QVERIFY(spinIn(rows.last()) > 0);
    }
};

POLHODE_TEST(JobsTest);

} // namespace polhode::ui

#include "jobs_test.moc"
