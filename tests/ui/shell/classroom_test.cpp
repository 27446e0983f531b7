#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/colors.h"
#include "ui/drawing/camera.h"
#include "ui/shell/manual_window.h"
#include "ui/view/overlays/legends.h"
#include "ui/view/overlays/overlap_marks.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeView>

namespace polhode::ui {

/// Building and arranging a scene with the mouse and the keys.
class ClassroomTest : public QObject, CountedUser {
    Q_OBJECT

private Q_SLOTS:

    void init() { QVERIFY(start()); }
    void cleanup() { user.reset(); }

    void aChainHangsAndKeepsItsEnergy() {
        user->press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(command("add chain"));
        user->dragInView({0, 0, 1.5 * hand()}, {0.5 * hand(), 0, 0.5 * hand()});
        QCOMPARE(scene().joints.size(), 12U);
        QVERIFY(pauseAfter(0.5));
        const auto frame = user->document.run().frame();
        VERIFY_NEAR(frame->world.residual() / frame->world.startingEnergy, 0, 1e-4);
        QVERIFY(frame->bodies.back().centerOfMass != placeOf(12));
        VERIFY_NEAR((frame->joints.front().anchorA - frame->joints.front().anchorB).norm(), 0,
                    1e-6);
    }

    void copiesRepeatTheirOffsetAndLineUp() {
        user->press(Qt::Key_1);
        user->clickInView({0, 0, 0});
        user->press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(enter("position.y", "0.3"));
        user->press(Qt::Key_D, Qt::ControlModifier);
        VERIFY_NEAR((placeOf(3) - 2 * placeOf(2) + placeOf(1)).norm(), 0, 1e-12);
        QVERIFY(enter("position.x", "2") && command("select all") &&
                command("distribute along x") && command("align in y"));
        VERIFY_NEAR(placeOf(2).x(), (placeOf(1).x() + 2) / 2, 1e-12);
        VERIFY_NEAR(placeOf(3).y(), placeOf(1).y(), 1e-12);
    }

    void aRightClickLeadsToAnArray() {
        user->press(Qt::Key_1);
        user->clickInView({0, 0, 0});
        user->document.selection().set({});
        const SceneView& view = user->window.view();
        QTest::mouseClick(view.surface(), Qt::RightButton, {}, view.toScreen(placeOf(1)).toPoint());
        QWidget* menu = QApplication::activePopupWidget();
        QVERIFY(menu != nullptr);
        QCOMPARE(user->document.selection().ids(), std::vector{scene().bodies[1].id});
        QTest::keyClick(menu, Qt::Key_G);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_A);
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(dialog != nullptr);
        QTest::keyClick(dialog->findChild<QWidget*>("array-pattern"), Qt::Key_End);
        QTest::keyClick(dialog, Qt::Key_Return);
        QCOMPARE(scene().bodies.size(), 6U);
        const double pitch = (placeOf(2) - placeOf(1)).norm();
        VERIFY_NEAR((placeOf(5) - placeOf(1)).norm(), pitch, 1e-12);
        QVERIFY(pitch > 2 * std::get<Sphere>(scene().bodies[1].shape).radius);
    }

    void aChartFillsTheWindowAndGivesItBack() {
        Chart* chart = user->window.charts().charts()[1];
        const QSize view = user->window.view().size();
        QTest::mouseClick(chart->viewport(), Qt::LeftButton);
        user->press(Qt::Key_Return);
        QVERIFY(test::eventually([&] { return chart->width() > 1100 && chart->height() > 500; }));
        user->press(Qt::Key_Return);
        QVERIFY(test::eventually(
            [&] { return user->window.view().isVisible() && user->window.view().size() == view; }));
    }

    void aGroupIsAFolderThatSelectsCopiesAndSaves() {
        key(Qt::Key_2);
        QVERIFY(click({0, 0, 0}) && click({hand(), 0, 0}) && command("select all"));
        key(Qt::Key_G, Qt::ControlModifier);
        auto* outline = user->window.findChild<QTreeView*>("outline");
        const auto row = [&](int number) { return outline->model()->index(number, 0); };
        QCOMPARE(outline->model()->rowCount(row(2)), 2);
        QVERIFY(!outline->model()->setData(row(2), "") &&
                outline->model()->setData(row(2), "carts"));

        key(Qt::Key_Q);
        QVERIFY(click(placeOf(1)));
        QTest::mouseClick(outline->viewport(), Qt::LeftButton, {},
                          outline->visualRect(row(2)).center());
        QCOMPARE(user->document.selection().ids().size(), 2U);
        key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(row(3).data().toString(), "carts 2");
        QCOMPARE(parseScene(formatScene(scene())).bodies.at(4).appearance.group, "carts 2");

        QVERIFY(outline->model()->dropMimeData(nullptr, Qt::CopyAction, -1, -1, row(2)));
        QCOMPARE(outline->model()->rowCount(row(2)), 4);
        key(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(outline->model()->rowCount(), 5);
    }

    void theOutlineMarksWhatIsHiddenOrFrozen() {
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 0}));
        const QAbstractItemModel* rows = user->window.findChild<QTreeView*>("outline")->model();
        const auto tip = [&](int row) {
            return rows->index(row, 0).data(Qt::ToolTipRole).toString();
        };
        QCOMPARE(tip(1), "Scenery");
        QVERIFY(pauseAfter(0.05));
        const SceneView& view = user->window.view();
        QTest::mouseClick(view.surface(), Qt::MiddleButton, {},
                          view.toScreen(placeOf(1)).toPoint());
        QVERIFY(user->settle());
        QCOMPARE(tip(2), "Body, frozen");
        user->document.edit("Hide",
                            [](Scene& edited) { edited.bodies[0].appearance.visible = false; });
        QCOMPARE(tip(1), "Scenery, hidden");
    }

    void aJointsAnchorIsDraggedAndTheRodStaysTaut() {
        QVERIFY(newPlanarScene() && command("pendulum"));
        QVERIFY(drag({0, 0, 2 * hand()}, {hand(), 0, hand()}));
        user->document.selection().set({scene().joints.at(0).id});
        QVERIFY(enter("length", "0.2"));
        const Vec3 pivot = *scene().joints[0].anchorB;
        const Vec3 bob = placeOf(1);
        key(Qt::Key_W);
        QVERIFY(drag(pivot, pivot + Vec3(-hand(), 0, 0)));
        const Joint& rod = scene().joints[0];
        VERIFY_NEAR(rod.anchorB->x(), pivot.x() - hand(), hand() / 100);
        VERIFY_NEAR(*rod.length, (bob - *rod.anchorB).norm(), 1e-12);
        VERIFY_NEAR((placeOf(1) - bob).norm(), 0, 1e-12);
        key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(scene().joints[0].anchorB == pivot);
    }

    void aKnobOfTheAxesLooksAlongThatAxisAndBack() {
        const SceneView& view = user->window.view();
        const auto clickKnob = [&](int axis) {
            for (int pixel = 0; pixel < 100 * 100; ++pixel) {
                if (const QPoint at(pixel % 100, view.height() - pixel / 100);
                    axisKnobAt(view.camera(), at) == axis) {
                    QTest::mouseClick(view.surface(), Qt::LeftButton, {}, at);
                    return;
                }
            }
        };
        key(Qt::Key_1);
        clickKnob(0);
        VERIFY_NEAR(view.camera().back().x(), 1, 1e-12);
        clickKnob(0);
        QCOMPARE(view.cameraSettings().elevation, CameraSettings().elevation);
        QCOMPARE(scene().bodies.size(), 1U);
    }

    void anOverlapIsShownUntilItIsMended() {
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 0}) && run().overlaps().empty());
        const double radius = placeOf(1).z();
        QVERIFY(enter("position.z", QString::number(radius - 0.003)));
        QCOMPARE(overlapLabels(*run().frame(), run().overlaps()).at(0).text, "3 mm inside floor");
        key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(run().overlaps().empty());
    }

    void aPlanarBodyHasOneAngleAndNoDepth() {
        QVERIFY(newPlanarScene());
        key(Qt::Key_2);
        QVERIFY(click({0, 0, hand()}) && enter("orientation.y", "135"));
        const auto box = [&](const char* name) {
            return user->window.findChildren<QLineEdit*>(name).back();
        };
        QCOMPARE(box("orientation.y")->text(), "135");
        // Angles and spins count counter-clockwise, as the chart's spin does.
        VERIFY_NEAR((scene().bodies[1].pose.orientation * Vec3::UnitX()).z(), std::sqrt(0.5),
                    1e-12);
        QVERIFY(enter("rigidbody.angular_velocity.y", "60 rpm"));
        VERIFY_NEAR(readOff("spin"), 60, 1e-9);
        for (const char* name : {"orientation.x", "orientation.z", "position.y",
                                 "rigidbody.velocity.y", "rigidbody.velocity.heading"}) {
            QVERIFY2(box(name)->isHidden(), name);
        }
        // An angle that is typed before the speed is not lost.
        QVERIFY(enter("rigidbody.velocity.angle", "90") && enter("rigidbody.velocity.speed", "2"));
        QVERIFY(scene().bodies[1].rigidbody->velocity == Vec3(0, 0, 2));
    }

    void rareRowsAreFoldedUntilTheyAreUsed() {
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 0}));
        for (const char* name : {"rigidbody.mass", "rigidbody.velocity.x", "material.friction",
                                 "material.restitution", "appearance.color"}) {
            const int before = gestures;
            QVERIFY2(reach(name) != nullptr && gestures == before, name);
        }
        const auto damping = [&] {
            return user->window.findChildren<QLineEdit*>("rigidbody.linear_damping").back();
        };
        QVERIFY(!damping()->isVisible());
        QVERIFY(press("more rigidbody") && enter("rigidbody.linear_damping", "0.1") &&
                press("more rigidbody"));
        user->document.selection().set({});
        user->document.selection().set({scene().bodies[1].id});
        QVERIFY(test::eventually([&] { return damping()->isVisible(); }));
    }

    void valuesAreShownAndTypedInTheChosenUnits() {
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 0}) && command("units speed km/h") &&
                enter("rigidbody.velocity.x", "36"));
        VERIFY_NEAR(scene().bodies[1].rigidbody->velocity.x(), 10, 1e-12);
        QCOMPARE(readOff("speed"), 36);
        QCOMPARE(user->window.charts().charts()[1]->unitText(), "km/h");
    }

    void aChartTakesATitleALegendAndARange() {
        QVERIFY(newPlanarScene());
        key(Qt::Key_1);
        QVERIFY(click({0, 0, 2 * hand()}) && pauseAfter(0.2));
        Chart& chart = *user->window.charts().charts()[1];
        QVERIFY(user->chooseFromContextMenu(*chart.viewport(), "Title"));
        QWidget* dialog = QApplication::activeModalWidget();
        const auto fill = [&](const QString& name, const QString& text) {
            QTest::keyClicks(dialog->findChild<QLineEdit*>(name), text);
        };
        const std::string last = channelName(scene(), chart.curves().back().channel);
        fill("chart-title", "Fall");
        fill("label:" + QString::fromStdString(last), "<b>v");
        fill("vertical.from", "-50 cm/s");
        fill("horizontal.to", "0.2");
        QTest::mouseClick(dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok),
                          Qt::LeftButton);
        QVERIFY(user->settle());
        QCOMPARE(chart.title(), "Fall");
        QCOMPARE(chart.heading().entries().back().label, "<b>v");
        QCOMPARE(chart.plotLayout().up.range.low, -0.5);
        QCOMPARE(chart.plotLayout().across.range.high, 0.2);
        // The curve stops where it leaves the axis, at v = g t.
        const QPointF end = chart.strokes(chart.curves().size() - 1).at(0).back();
        VERIFY_NEAR(chart.acrossAt(end.x()), 0.5 / 9.81, 0.002);
        QVERIFY(parseScene(formatScene(scene())).view.charts[1].vertical ==
                AxisLimits{.from = -0.5});
    }

    void theReadoutStaysOffThePlot() {
        user->window.load("example:spin-decay");
        QVERIFY(pauseAfter(0.3));
        Chart& chart = *user->window.charts().charts()[0];
        chart.setCursors({0.1, 0.2});
        QVERIFY(chart.readoutHeight() > 0);
        QVERIFY(test::eventually([&] { return chart.area().top() >= chart.readoutHeight(); }));
    }

    void theViewHasTheRoomAndEmptyNotesHaveNone() {
        const QSize view = user->window.view().size();
        QVERIFY(view.width() * view.height() > 0.42 * user->window.width() * user->window.height());
        const auto* notes = user->window.findChild<QWidget*>("notes-panel");
        QVERIFY(notes->isHidden());
        user->window.load("example:spin-decay");
        QVERIFY(test::eventually([&] { return !notes->visibleRegion().isEmpty(); }));

        QCOMPARE(user->window.view().size(), view);
    }

    void aCoinHasAnInertiaAnEnergyAndAPushToSuitIt() {
        user->document.load(parseScene(R"({"bodies": [{"name": "coin",
            "shape": {"type": "cylinder", "radius": 0.01, "height": 0.001},
            "rigidbody": {"mass": 0.002, "velocity": [0.01, 0, 0]}}]})"));
        user->document.selection().set({scene().bodies[0].id});
        VERIFY_NEAR(readOff("energy.kinetic"), 1e-7, 1e-12);
        QCOMPARE(user->window.findChildren<QLineEdit*>("rigidbody.inertia.z").back()->text(),
                 "1e-07");
        key(Qt::Key_P);
        QCOMPARE(user->window.findChild<QLineEdit*>("push-force")->text(), "0.02 N");
    }

    void coloursSurviveSavingAndReopening() {
        user->document.load(parseScene(R"({"bodies": [
        {"name": "a", "shape": {"type": "sphere", "radius": 1}, "rigidbody": {}},
        {"name": "b", "shape": {"type": "sphere", "radius": 1}, "rigidbody": {}, "position": [3, 0, 0]}]})"));
        const QColor color = colorOf(scene(), scene().bodies[1].id);
        user->document.selection().set({scene().bodies[0].id});
        key(Qt::Key_Delete);
        const Scene reopened = parseScene(formatScene(user->document.withExperiment({})));
        QCOMPARE(colorOf(reopened, reopened.bodies.at(0).id), color);
    }

    void aTopInAVacuumIsOfferedAir() {
        user->press(Qt::Key_4);
        user->clickInView({0, 0, 0});
        auto* remark = user->window.findChildren<QLabel*>("vacuum remark").back();
        QVERIFY(test::eventually([&] { return remark->isVisible(); }));
        Q_EMIT remark->linkActivated("air");
        QCOMPARE(scene().world.airDensity, 1.2);
        QVERIFY(!remark->isVisible());
    }

    void helpOpensTheManual() {
        QVERIFY(command("help manual"));
        QVERIFY(std::ranges::any_of(user->window.findChildren<QTextBrowser*>(),
                                    [](const QTextBrowser* page) {
                                        return page->toPlainText().contains("Follow the energy");
                                    }));
    }

    void aLinkInTheManualLeadsToItsHeading() {
        QVERIFY(command("help manual"));
        const auto* manual = user->window.findChild<ManualWindow*>();
        auto* page = manual->findChild<QTextBrowser*>();
        const auto* contents = manual->findChild<QListWidget*>();
        QCOMPARE(contents->findItems("Numerical methods", Qt::MatchExactly).size(), 1);
        for (const QString& heading : QStringList{"Channels", "Of the world"}) {
            page->setSource(
                QUrl("qrc:/manual/docs/reference.md#" + heading.toLower().replace(' ', '-')));
            QCOMPARE(contents->currentItem()->text(), "Reference");
            QCOMPARE(page->cursorForPosition({20, 8}).block().text(), heading);
        }
    }

    void aCommandIsFoundByTheStartsOfItsWords() {
        // "Undo Add Parameter" and "Undo Add Meter" hold the same letters.
        for (const char* words : {"add parameter", "add meter", "add meter"}) {
            QVERIFY(command(words));
        }
        QCOMPARE(scene().parameters.size(), 1U);
        QCOMPARE(scene().meters.size(), 2U);
    }
};

POLHODE_TEST(ClassroomTest);

} // namespace polhode::ui

#include "classroom_test.moc"
