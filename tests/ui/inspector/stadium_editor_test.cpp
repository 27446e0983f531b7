#include "physics/geometry/bowl_surface.h"
#include "physics/scene/match/stadiums.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/ui/inspector/inspector_rig.h"
#include "ui/inspector/stadium/bowl_drawing.h"

namespace polhode::ui {

class StadiumEditorTest : public QObject, private InspectorRig {
    Q_OBJECT

    static constexpr double touching = 1e-8;
    static constexpr double degree = pi / 180;

    /// Leaves the button down.
    static void pull(BowlDrawing* drawing, std::size_t handle, const QPointF& to) {
        const QPointF from = drawing->handlePixels().at(handle);
        QTest::mousePress(drawing, Qt::LeftButton, {}, from.toPoint());
        for (const QPointF& point : {(from + to) / 2, to}) {
            QMouseEvent move(QEvent::MouseMove, point, drawing->mapToGlobal(point), Qt::NoButton,
                             Qt::LeftButton, {});
            QCoreApplication::sendEvent(drawing, &move);
        }
    }

    static void drag(BowlDrawing* drawing, std::size_t handle, const QPointF& to) {
        pull(drawing, handle, to);
        QTest::mouseRelease(drawing, Qt::LeftButton);
    }

    const Bowl& bowl() const { return std::get<Bowl>(document().scene().bodies.at(0).shape); }
    int steps() const { return document().undoStack().count(); }
    /// Of the sharp tip over the bowl.
    double gap() const {
        return top().position.z() - BowlSurface(bowl()).height(top().position.head<2>().norm());
    }

private Q_SLOTS:
    void init() {
        Scene scene;
        const StadiumPreset& arena = stadiumPresets().front();
        test::addScenery(scene, arena.bowl, Vec3::Zero(), arena.material);
        test::addTop(scene, 800, 0).driver.tip = Tip::Sharp;
        scene.tops[0].position = {-0.08, 0, 0.01};
        open(scene);
        document().selection().set({scene.bodies[0].id});
        QVERIFY(QTest::qWaitForWindowExposed(&inspector()));
    }

    void eachPresetIsOneStepAndCarriesTheTop() {
        QCOMPARE(find<QComboBox>("stadium preset")->currentText(), "Arena");
        for (const int index : {1, 2}) {
            QTest::keyClick(find<QComboBox>("stadium preset"), Qt::Key_Down);
            QVERIFY(bowl() == stadiumPresets()[static_cast<std::size_t>(index)].bowl);
            QCOMPARE(steps(), index);
            VERIFY_NEAR(gap(), 0, touching);
        }
        document().undoStack().setIndex(0);
        QCOMPARE(top().position.z(), 0.01);
    }

    void theWidthScalesEverything() {
        enter("stadium width", "640");
        QCOMPARE(bowl().radius, 0.32);
        QCOMPARE(bowl().depth, 0.08);
        QCOMPARE(bowl().wall, 0.1);
        VERIFY_NEAR(gap(), 0, touching);
        QCOMPARE(find<QComboBox>("stadium preset")->currentIndex(), -1);
        enter("stadium width", "-3");
        enter("shape.radius", "0");
        QCOMPARE(steps(), 1);
    }

    void aLessonsHiddenSizeIsNotDrawn() {
        Scene lesson = document().scene();
        const Id stadium = lesson.bodies[0].id;
        lesson.view.lesson = Lesson{.hidden = {{stadium, "shape.depth"}}};
        open(lesson);
        document().selection().set({stadium});
        QVERIFY(find<QLabel>("shape.depth")->text().startsWith('?'));
        QVERIFY(!inspector().findChild<BowlDrawing*>());
    }

    void theSectionsHandlesShapeIt() {
        auto* section = find<BowlDrawing>("stadium section");
        drag(section, 0, section->handlePixels()[0] + QPointF(-15, -15));
        QVERIFY(bowl().radius < 0.15 && bowl().depth > 0.05);
        VERIFY_NEAR(gap(), 0, touching);
        drag(section, 1, {0, 500});
        QCOMPARE(bowl().wall, 0.0);
        QCOMPARE(steps(), 2);

        const Scene before = document().scene();
        pull(section, 0, {-500, 500});
        QVERIFY(document().scene() != before);
        QTest::keyClick(section, Qt::Key_Escape);
        QTest::mouseRelease(section, Qt::LeftButton);
        QVERIFY(document().scene() == before);

        click("add shape.profile");
        drag(find<BowlDrawing>("stadium section"), 1, {900, 500});
        QVERIFY(bowl().points[1].x() < bowl().points[2].x());
        QCOMPARE(bowl().points[1].y(), 0.0);
    }

    void exitsAreDraggedAddedSpacedAndRemoved() {
        auto* plan = find<BowlDrawing>("stadium plan");
        const QPointF middle = QRectF(plan->rect()).center();
        drag(plan, 0, middle + QPointF(50, -50));
        VERIFY_NEAR(bowl().exits[0].azimuth, 45 * degree, 1.5 * degree);
        drag(plan, 1, middle + QPointF(60, 0));
        VERIFY_NEAR(bowl().exits[0].width, 90 * degree, 4 * degree);
        click("add shape.exits");
        VERIFY_NEAR(bowl().exits.at(3).azimuth, -46 * degree, 4 * degree);
        click("space exits");
        for (const std::size_t i : {1, 2, 3}) {
            const double apart = bowl().exits[i].azimuth - bowl().exits[i - 1].azimuth;
            VERIFY_NEAR(std::remainder(apart, 2 * pi), pi / 2, 1e-12);
        }
        click("remove shape.exits");
        QCOMPARE(bowl().exits.size(), 3U);
        QCOMPARE(steps(), 5);
    }

    void aLaunchKeepsTheTopOnTheSurface() {
        document().selection().set({top().id});
        enter("position.x", "-3 cm");
        VERIFY_NEAR(gap(), 0, touching);
        enter("position.z", "-1 cm");
        VERIFY_NEAR(gap(), 0, touching);
        enter("tilt", "80"); // onto its layer
        QVERIFY(gap() > 0.01);
        enter("tilt", "5");
        VERIFY_NEAR(gap(), 0, touching);
        enter("position.z", "5 cm");
        enter("tilt", "10");
        QCOMPARE(top().position.z(), 0.05);
    }

    void theDirectionTurnsTheSpinRound() {
        document().selection().set({top().id});
        QVERIFY(find<QAbstractButton>("spin.left")->isChecked());
        click("spin.right");
        click("spin.right");
        QCOMPARE(top().spin, -800.0);
        QCOMPARE(steps(), 1);
        QVERIFY(find<QAbstractButton>("spin.right")->isChecked());
        QVERIFY(!find<QAbstractButton>("spin.left")->isChecked());

        document().run().runTo(0.01);
        QTRY_VERIFY(document().run().isIdle());
        click("spin.left");
        QTRY_VERIFY(document().run().frame()->bodies.back().angularVelocity.z() > 700);
        QCOMPARE(top().spin, -800.0);
    }
};

POLHODE_TEST(StadiumEditorTest);

} // namespace polhode::ui

#include "stadium_editor_test.moc"
