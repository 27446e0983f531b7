#include "physics/core/limits.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/display_units.h"
#include "ui/document/new_scene.h"

#include <QFile>
#include <QSettings>
#include <QToolBar>

namespace polhode::ui {

class MainWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;

    void deleteTheBall() {
        user_->document.selection().set({test::ballId});
        user_->press(Qt::Key_Delete);
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<test::User>();
        user_->document.load(test::ballAndBrick());
        QVERIFY(user_->sitDown());
    }

    void cleanup() { user_.reset(); }

    void aBadFileLeavesTheOpenSceneAsItWas() {
        QFile bad(user_->folder.filePath("bad.polhode"));
        QVERIFY(bad.open(QIODevice::WriteOnly));
        bad.write(R"({"version": 1, "world": {"gravty": [0, 0, -1]}})");
        bad.close();
        deleteTheBall();
        const Scene before = user_->document.scene();

        user_->willChooseFile(bad.fileName());
        user_->willAnswer(QMessageBox::Ok);
        user_->press(Qt::Key_O, Qt::ControlModifier);
        QVERIFY(user_->finishDialogs());
        QVERIFY2(user_->lastMessage().contains("bad.polhode: world.gravty: unknown key"),
                 qPrintable(user_->lastMessage()));
        QVERIFY(user_->document.scene() == before);
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user_->document.scene() == test::ballAndBrick());
    }

    void workIsNeverLostWithoutAQuestion() {
        deleteTheBall();
        user_->willAnswer(QMessageBox::Cancel);
        QVERIFY(!user_->window.close());
        QVERIFY(user_->finishDialogs());
        QCOMPARE(user_->document.scene().bodies.size(), 2U);

        user_->willAnswer(QMessageBox::Save);
        user_->willChooseFile(user_->folder.filePath("kept"));
        user_->press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(user_->finishDialogs());
        QVERIFY(QFile::exists(user_->folder.filePath("kept.polhode")));
        QVERIFY(user_->document.scene() == newScene());
    }

    void aFailedSaveKeepsTheWork() {
        user_->document.load(test::ballAndBrick(), user_->folder.filePath("gone/a.polhode"));
        deleteTheBall();
        user_->willAnswer(QMessageBox::Save);
        user_->willAnswer(QMessageBox::Ok);
        user_->press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(user_->finishDialogs());
        QVERIFY(user_->lastMessage().contains("a.polhode"));
        QVERIFY(user_->window.isWindowModified());
        QCOMPARE(user_->document.scene().bodies.size(), 2U);
    }

    void divergencePausesAndSaysWhy() {
        user_->document.edit("Kick", [](Scene& scene) {
            scene.forces = {
                {.id = Id{9}, .name = "kick", .body = test::brickId, .force = {0, 0, 1e15}}};
            scene.forces[0].from = 0.025;
        });
        user_->willAnswer(QMessageBox::Ok);
        user_->press(Qt::Key_Space);
        QVERIFY(user_->finishDialogs());
        QVERIFY(user_->lastMessage().contains("brick"));
        QVERIFY(!user_->document.run().isPlaying());
        QVERIFY(user_->settle());
        QCOMPARE(user_->document.run().frame()->time, 0.025);
        user_->document.run().stepBack();
        QVERIFY(user_->settle());
        QCOMPARE(user_->document.run().frame()->time, 0.02);

        QVERIFY(user_->clickButton("reset"));
        user_->press(Qt::Key_Period);
        QVERIFY(user_->settle());
        QCOMPARE(user_->document.run().frame()->time, 0.01);
    }

    void everyButtonFitsAndExplainsItself() {
        QVERIFY(user_->window.minimumSizeHint().width() <= 1024);
        QVERIFY(user_->window.minimumSizeHint().height() <= 600);
        user_->press(Qt::Key_P); // the push tool adds a field to the toolbar
        QTRY_VERIFY(user_->window.findChild<QWidget*>("push-force")->isVisible());
        for (const QToolBar* bar : user_->window.findChildren<QToolBar*>()) {
            for (QAction* action : bar->actions()) {
                // Another tool's options are hidden until it is taken up.
                QTRY_VERIFY(!action->isVisible() || bar->widgetForAction(action)->isVisible());
                QVERIFY2(action->isSeparator() || action->toolTip().size() > 3,
                         qPrintable(action->text()));
            }
        }
    }

    void theSpinUnitIsRemembered() {
        QSettings settings(user_->folder.filePath("settings.ini"), QSettings::IniFormat);
        Document first;
        MainWindow firstWindow(first, &settings);
        first.units().choose(Dimension::AngularSpeed, "rad/s");
        QVERIFY(firstWindow.close());
        Document second;
        const MainWindow secondWindow(second, &settings);
        QCOMPARE(second.units().unitFor(Dimension::AngularSpeed).symbol, "rad/s");
    }

    void aChartPastTheLimitIsRefusedWithItsReason() {
        const ChartSettings speed{"", {{test::ballId, "speed"}}};
        user_->document.edit("Fill",
                             [&](Scene& scene) { scene.view.charts.assign(mostCharts, speed); });
        user_->willAnswer(QMessageBox::Ok);
        user_->window.findChild<ChartPanel*>()->add(speed);
        QVERIFY(user_->finishDialogs());
        QVERIFY(user_->lastMessage().contains(QString::number(mostCharts)));
    }
};

POLHODE_TEST(MainWindowTest);

} // namespace polhode::ui

#include "main_window_test.moc"
