#include "physics/core/error.h"
#include "physics/io/scene_file.h"
#include "physics/scene/things.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/new_scene.h"
#include "ui/document/run.h"

#include <QSignalSpy>
#include <QTemporaryDir>
#include <QUndoStack>

namespace polhode::ui {

class DocumentTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Document> document_;

    void setBallMass(double mass) {
        document_->edit("Set mass", [=](Scene& scene) { scene.bodies[1].rigidbody->mass = mass; });
    }

    bool settle() {
        return test::eventually([&] { return document_->run().isIdle(); });
    }

    BodySample ballNow() const { return document_->run().frame()->bodies[1]; }

private Q_SLOTS:
    void init() {
        document_ = std::make_unique<Document>();
        document_->load(test::ballAndBrick());
    }

    void cleanup() { document_.reset(); }

    void aGestureIsOneUndoStep() {
        document_->beginGesture();
        setBallMass(1);
        setBallMass(2);
        QVERIFY(document_->isModified());
        document_->endGesture();
        QCOMPARE(document_->undoStack().count(), 1);
        document_->undoStack().undo();
        QVERIFY(document_->scene() == test::ballAndBrick());
        QVERIFY(!document_->isModified());
        document_->undoStack().redo();
        QCOMPARE(ballNow().mass, 2.0);
    }

    void editsThatChangeNothingLeaveTheHistoryAlone() {
        setBallMass(1);
        setBallMass(2);
        document_->undoStack().undo();
        setBallMass(1);
        document_->beginGesture();
        setBallMass(3);
        setBallMass(1);
        document_->endGesture();
        document_->beginGesture();
        setBallMass(4);
        document_->cancelGesture();
        QCOMPARE(ballNow().mass, 1.0);
        document_->undoStack().redo();
        QCOMPARE(ballNow().mass, 2.0);
    }

    void undoInTheMiddleOfAGestureDropsItsEdits() {
        setBallMass(1);
        document_->beginGesture();
        document_->edit("Delete", [](Scene& scene) { removeThings(scene, {test::floorId}); });
        document_->undoStack().undo();
        document_->endGesture();
        QVERIFY(document_->scene() == test::ballAndBrick());
    }

    void aTopStaysOnItsSurfaceWhoeverEdits() {
        Scene scene = newScene();
        scene.tops.push_back({.id = nextId(scene), .name = "top"});
        document_->load(scene);
        QVERIFY(document_->edit("Raise",
                                [](Scene& edited) { edited.bodies[0].pose.position.z() = 0.5; }));
        VERIFY_NEAR(document_->scene().tops[0].position.z(), 0.5, 1e-8);
        scene.tops[0].position.z() = -1;
        QVERIFY(document_->restore("Restore", scene));
        QVERIFY(document_->scene() == scene);
    }

    void badInputChangesNothing() {
        QSignalSpy changes(document_.get(), &Document::sceneChanged);
        QSignalSpy refusals(document_.get(), &Document::refused);
        setBallMass(-1);
        QCOMPARE(refusals.count(), 1);
        QVERIFY(refusals.front().at(1).toString().contains("ball.rigidbody.mass"));
        Scene bad = test::ballAndBrick();
        bad.bodies[2].name = "ball";
        QVERIFY_THROWS_EXCEPTION(InputError, document_->load(bad, "bad.polhode"));
        QVERIFY(document_->scene() == test::ballAndBrick());
        QVERIFY(document_->path().isEmpty());
        QCOMPARE(changes.count(), 0);
    }

    void aDeletedThingIsDeselectedAndItsIdNeverReturns() {
        document_->selection().set({test::ballId, test::brickId});
        document_->edit("Delete", [](Scene& scene) { removeThings(scene, {test::brickId}); });
        QVERIFY(document_->selection().ids() == std::vector{test::ballId});
        QVERIFY(document_->freshId() > test::brickId);
    }

    void anEditDuringARunAppliesFromNowAndGoesIntoTheScene() {
        document_->run().runTo(0.05);
        QVERIFY(settle());
        const BodySample before = ballNow();
        setBallMass(3);
        QVERIFY(settle());
        QCOMPARE(document_->run().frame()->time, 0.05);
        QCOMPARE(ballNow().mass, 3.0);
        VERIFY_NEAR((ballNow().velocity - before.velocity).norm(), 0, 1e-12);
        QCOMPARE(document_->run().recording().samples().size(), 6U);

        document_->run().reset();
        QVERIFY(document_->run().isAtStart());
        QCOMPARE(ballNow().mass, 3.0);
    }

    void aCommandChangesOnlyTheRunAndResetIsExact() {
        Run& run = document_->run();
        run.step();
        QVERIFY(!run.isAtStart());
        QVERIFY(settle());
        run.send(SetMotion{.id = test::ballId, .velocity = Vec3(0, 0, 5)});
        QVERIFY(settle());
        VERIFY_NEAR(ballNow().velocity.z(), 5, 1e-12);
        QVERIFY(!document_->isModified());

        run.reset();
        run.runTo(0.3);
        QVERIFY(settle());
        QCOMPARE(run.recording().samples().size(), 31U);
        QVERIFY(test::areSamplesOf(run.recording().samples(), test::ballAndBrick()));
    }

    void onlyASaveThatWorkedClearsTheModifiedMark() {
        const QTemporaryDir folder;
        setBallMass(0.0347);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, document_->save(folder.filePath("no/such")));
        QVERIFY(document_->isModified());
        document_->save(folder.filePath("a.polhode"));
        QVERIFY(!document_->isModified());
        QVERIFY(readSceneFile(document_->path().toStdString()).bodies[1].rigidbody->mass == 0.0347);
    }

    void coloursAreDistinctAndOutliveDeletions() {
        Scene scene = test::ballAndBrick();
        const QColor brick = colorOf(scene, test::brickId);
        const Color fresh = freshColor(scene);
        QVERIFY(brick != colorOf(scene, test::ballId));
        QVERIFY(brick != QColor(fresh.red, fresh.green, fresh.blue));
        removeThings(scene, {test::ballId});
        QCOMPARE(colorOf(scene, test::brickId), brick);
    }

    void aNameThatWouldHideAChartedChannelIsRefused() {
        document_->edit(
            "Plot", [](Scene& scene) { scene.view.charts = {{"", {{test::ballId, "axis.z"}}}}; });
        const Scene before = document_->scene();
        const QSignalSpy refusals(document_.get(), &Document::refused);
        document_->attempt("No", [&] {
            document_->edit("Rename", [](Scene& scene) {
                scene.bodies[2].name = scene.bodies[1].name + ".axis";
            });
        });
        QCOMPARE(refusals.count(), 1);
        QVERIFY(document_->scene() == before);
    }
};

POLHODE_TEST(DocumentTest);

} // namespace polhode::ui

#include "document_test.moc"
