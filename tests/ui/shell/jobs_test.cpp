#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/new_scene.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

/// Everyday jobs from a new scene, by mouse and keys alone. A click, a drag, a key or a typed value
/// is one gesture, and so is scrolling to something that is out of sight.
class JobsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;
    int gestures_ = 0;

    const Scene& scene() const { return user_->document.scene(); }
    Run& run() const { return user_->document.run(); }

    void key(Qt::Key which) {
        ++gestures_;
        user_->press(which);
    }

    bool click(const Vec3& point) {
        ++gestures_;
        user_->clickInView(point);
        return user_->settle();
    }

    bool drag(const Vec3& from, const Vec3& to) {
        ++gestures_;
        user_->dragInView(from, to);
        return user_->settle();
    }

    /// Waits for a part of the inspector, and pages to it if it is out of sight.
    template <class Widget>
    Widget* reach(const QString& name) {
        Widget* widget = nullptr;
        if (!test::eventually([&] {
                widget = user_->window.findChild<Widget*>(name);
                return widget != nullptr && widget->isVisible();
            })) {
            return nullptr;
        }
        QCoreApplication::sendPostedEvents();
        const auto* inspector = user_->window.findChild<QScrollArea*>("inspector");
        const QWidget* port = inspector->viewport();
        const int below = widget->mapTo(port, widget->rect().center()).y();
        if (below < 0 || below >= port->height()) {
            ++gestures_;
            QScrollBar* bar = inspector->verticalScrollBar();
            const int notches = (port->height() / 2 - below) /
                                (bar->singleStep() * QApplication::wheelScrollLines());
            for (int i = 0; i < std::abs(notches); ++i) {
                QWheelEvent wheel({}, {}, {}, {0, notches > 0 ? 120 : -120}, {}, {},
                                  Qt::NoScrollPhase, false);
                QApplication::sendEvent(bar, &wheel);
            }
        }
        return widget->visibleRegion().isEmpty() ? nullptr : widget;
    }

    bool enter(const QString& keys, const QString& text) {
        ++gestures_;
        if (reach<QLineEdit>(keys) == nullptr || !user_->type(keys, text)) {
            return false;
        }
        user_->press(Qt::Key_Return);
        return user_->settle();
    }

    bool chooseFromPalette(const QString& group, const QString& tool) {
        gestures_ += 2;
        auto* action = user_->window.findChild<QAction*>(tool);
        // The button's click returns only when its menu has closed.
        QTimer chooser;
        connect(&chooser, &QTimer::timeout, this, [&] {
            if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
                menu->close();
            }
        });
        chooser.start(20);
        return user_->clickButton(group) && action->isChecked() && user_->sitDown();
    }

    bool playTo(double time) {
        key(Qt::Key_Space);
        return test::eventually([&] { return run().frame()->time > time; });
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<test::User>();
        gestures_ = 0;
        QVERIFY(user_->sitDown());
        QVERIFY(scene() == newScene());
    }

    void cleanup() { user_.reset(); }

    void everyToolButtonFitsTheSmallestWindow() {
        QCOMPARE(user_->window.size(), QSize(1280, 720));
        const auto* strip = user_->window.findChild<QToolBar*>("tool-bar");
        for (QAction* action : strip->actions()) {
            QVERIFY2(strip->widgetForAction(action)->isVisible(), qPrintable(action->text()));
        }
    }

    void aBoxSlidesDownARamp() {
        QVERIFY(chooseFromPalette("palette-apparatus", "tool-ramp"));
        QVERIFY(click(Vec3::Zero()));
        QVERIFY(enter("orientation.y", "25"));
        // The two frictions are averaged, so both are set.
        QVERIFY(enter("material.friction", "0.3"));
        key(Qt::Key_2);
        QVERIFY(click(scene().bodies.back().pose.toWorld({-0.3, 0, 0})));
        QVERIFY(enter("material.friction", "0.3"));
        // A step, as the slide is over in a moment.
        key(Qt::Key_Period);
        QVERIFY(user_->settle());

        const double slope = 25 * pi / 180;
        const double expected = 9.81 * (std::sin(slope) - 0.3 * std::cos(slope));
        VERIFY_NEAR(run().frame()->bodies.back().acceleration.norm(), expected, 1e-6);
        const auto* readout = reach<QLabel>("live.acceleration.magnitude");
        QVERIFY(readout);
        QVERIFY2(test::eventually([&] {
                     const double read = QLocale().toDouble(readout->text().section(' ', 0, 0));
                     return std::abs(read - expected) < 0.005;
                 }),
                 qPrintable(readout->text()));
        QCOMPARE_LE(gestures_, 12);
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
        QCOMPARE(gestures_, 4);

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

        gestures_ = 1;
        user_->clickInView(ball.pose.position);
        auto* button = reach<QAbstractButton>("plot:contact.normal_force");
        QVERIFY(button);
        ++gestures_;
        QTest::mouseClick(button, Qt::LeftButton);
        QCOMPARE(gestures_, 2);

        const Channel wanted{ball.id, "contact.normal_force"};
        QList<QPointF> curve;
        QVERIFY(test::eventually([&] {
            for (const Chart* chart : user_->window.charts().charts()) {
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
        QVERIFY(user_->settle());
        gestures_ += 3; // a right click, the menu's entry, and the file's name
        user_->willChooseFile(user_->folder.filePath("decay"));
        QVERIFY(user_->chooseFromContextMenu(*user_->window.charts().charts().front()->viewport(),
                                             "Export Spin"));
        QVERIFY(user_->finishDialogs());
        QCOMPARE_LE(gestures_, 8);

        QFile file(user_->folder.filePath("decay.csv"));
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
