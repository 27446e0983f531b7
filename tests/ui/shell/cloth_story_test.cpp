#include "physics/scene/soft_body/soft_mesh.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/view/scene_view.h"

#include <QUndoStack>
#include <QWindow>

namespace polhode::ui {

/// Hangs a cloth in a new scene, and plays with it.
class ClothStoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dragOutUnpinBlowGrabAndCut() {
        test::User user;
        QVERIFY(user.sitDown());
        Run& run = user.document.run();
        const SceneView& view = user.window.view();
        const auto use = [&](const char* tool) {
            user.window.findChild<QAction*>(tool)->trigger();
        };
        const auto now = [&] { return run.frame()->softBodies.front(); };
        const auto pixelOf = [&](int node) { return view.toScreen(now().node(node)).toPoint(); };
        const auto runFor = [&](double time) {
            run.runTo(run.frame()->time + time);
            return user.settle();
        };

        use("tool-cloth");
        const QPoint middle = view.rect().center();
        QTest::mousePress(view.surface(), Qt::LeftButton, {}, middle - QPoint(90, 120));
        QTest::mouseMove(view.surface(), middle + QPoint(90, 40));
        QTest::mouseRelease(view.surface(), Qt::LeftButton, {}, middle + QPoint(90, 40));
        QVERIFY(user.settle());
        const std::vector<int> rail = now().mesh->pins;
        const double height = now().extent.z();

        use("tool-pin");
        user.dragInView(now().node(rail[1]), now().node(rail[3]));
        QVERIFY(user.settle());
        QCOMPARE(now().mesh->pins.size(), rail.size() - 3);

        user.press(Qt::Key_B);
        QTest::mousePress(view.surface(), Qt::LeftButton, {}, middle);
        QVERIFY(run.isPlaying());
        QVERIFY(runFor(0.1));
        QTest::mouseRelease(view.surface(), Qt::LeftButton, {}, middle);

        user.press(Qt::Key_H);
        const QPoint target = pixelOf(0) + QPoint(20, -30);
        QTest::mousePress(view.surface(), Qt::LeftButton, {}, pixelOf(0));
        QTest::mouseMove(view.surface(), target);
        QVERIFY(runFor(0.4));
        QVERIFY((pixelOf(0) - target).manhattanLength() < 15);
        QTest::mouseRelease(view.surface(), Qt::LeftButton, {}, target);

        use("tool-knife");
        const Vec3 left = now().node(rail.front()) - height / 4 * Vec3::UnitZ();
        const Vec3 across = now().node(rail.back()) - now().node(rail.front());
        const double hung = now().centerOfMass.z();
        user.dragInView(left - across / 2, left + 1.5 * across);
        QVERIFY(runFor(0.4));
        QVERIFY(now().centerOfMass.z() < hung - height / 4);
        QCOMPARE(user.document.undoStack().count(), 3);

        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.document.scene().softBodies.front().cuts.empty());
        user.press(Qt::Key_Delete);
        QVERIFY(user.document.scene().softBodies.empty());
    }
};

POLHODE_TEST(ClothStoryTest);

} // namespace polhode::ui

#include "cloth_story_test.moc"
