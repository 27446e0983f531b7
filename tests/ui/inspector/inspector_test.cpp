#include "physics/run/channels.h"
#include "tests/support/test.h"
#include "tests/ui/inspector/inspector_rig.h"
#include "ui/document/display_units.h"

#include <QCheckBox>
#include <QScopeGuard>
#include <QTemporaryDir>

namespace polhode::ui {

class InspectorTest : public QObject, private InspectorRig {
    Q_OBJECT

    /// Leaves the button down.
    QWidget* scrub(const QString& keys, int pixels, Qt::KeyboardModifiers modifiers = {}) const {
        auto* handle = find<QWidget>("scrub:" + keys);
        QTest::mousePress(handle, Qt::LeftButton, {}, {2, 2});
        for (const int x : {2 + pixels / 2, 2 + pixels}) {
            QMouseEvent move(QEvent::MouseMove, QPointF(x, 2), handle->mapToGlobal(QPointF(x, 2)),
                             Qt::NoButton, Qt::LeftButton, modifiers);
            QCoreApplication::sendEvent(handle, &move);
        }
        return handle;
    }

    void selectTheBallAndABox() const {
        const Id box = document().freshId();
        document().edit("Add", [box](Scene& scene) {
            Body& added = scene.bodies.emplace_back(scene.bodies[0]);
            added.id = box;
            added.name = "box";
            added.shape = Box{Vec3::Ones()};
            added.pose.position.x() = 8;
            added.material.friction = 0.2;
            added.appearance.trail = true;
        });
        document().undoStack().clear();
        document().selection().set({ball().id, box});
    }

private Q_SLOTS:
    void init() { openABallAndATop(); }

    void takesUnitsAndUndoes() {
        QCOMPARE(find("spin")->text(), "8000");
        QCOMPARE(find("mass")->text(), "43");
        enter("spin", "9000 rpm");
        enter("mass", "35 g");
        QCOMPARE(top().spin, 300 * pi);
        QCOMPARE(massProperties(top()).mass, 0.035);
        enter("layer.mass", "34,7");
        QVERIFY(top().layer.part.mass == 0.0347);
        QCOMPARE(document().undoStack().count(), 3);
        document().undoStack().setIndex(0);
        QCOMPARE(find("mass")->text(), "43");
    }

    void typedValuesSurviveInAnyLocale_data() {
        QTest::addColumn<QString>("locale");
        QTest::newRow("English") << "en_US";
        QTest::newRow("German") << "de_DE";
    }

    void typedValuesSurviveInAnyLocale() {
        QFETCH(const QString, locale);
        const auto restore = qScopeGuard([before = QLocale()] { QLocale::setDefault(before); });
        QLocale::setDefault(QLocale(locale));
        inspector().setLocale(QLocale());
        document().selection().set({ball().id});
        enter("rigidbody.mass", "0.0347");
        enter("material.friction", "1,1");
        const QTemporaryDir folder;
        const QString path = folder.filePath("typed.polhode");
        document().save(path);
        document().load(readSceneFile(path.toStdString()), path);
        document().selection().set({ball().id});
        QVERIFY(ball().rigidbody->mass == 0.0347);
        QVERIFY(ball().material.friction == 1.1);
        QCOMPARE(find("rigidbody.mass")->text(), "0.0347");
        QCOMPARE(find("material.friction")->text(), "1.1");
    }

    void aClickPlotsALiveValueAndAnotherTakesItOff() {
        document().selection().set({ball().id});
        QVERIFY(runTo(0.1));
        QCOMPARE(find<QLabel>("live.acceleration.magnitude")->text().left(3), "9.8");
        const auto charts = [this] { return document().scene().view.charts; };
        click("plot:acceleration.magnitude");
        const ChartSettings added{"Acceleration", {{ball().id, "acceleration.magnitude"}}};
        QCOMPARE(charts().size(), 4U);
        QVERIFY(charts().back() == added);
        click("plot:acceleration.magnitude");
        QVERIFY(charts().empty());

        click("plot:energy.kinetic");
        QCOMPARE(charts().size(), 3U);
        QCOMPARE(charts().back().channels.size(), 2U);
        click("plot:position");
        QCOMPARE(charts().back().channels.size(), 3U);
        document().undoStack().undo();
        QVERIFY(!find<QAbstractButton>("plot:position")->isChecked());
    }

    void scrubbingIsOneUndoStep() {
        document().selection().set({ball().id});
        QTest::mouseRelease(scrub("material.friction", -20), Qt::LeftButton);
        QVERIFY(ball().material.friction == 0.3);
        QCOMPARE(document().undoStack().count(), 1);
        QTest::mouseRelease(scrub("position.x", 40, Qt::ShiftModifier), Qt::LeftButton);
        QVERIFY(ball().pose.position == Vec3(5.04, 0.123456789012345, 0));
        QTest::mouseRelease(scrub("material.restitution", 500), Qt::LeftButton);
        QCOMPARE(ball().material.restitution, 1.0);
        QTest::mouseRelease(scrub("shape.radius", -500), Qt::LeftButton);
        QCOMPARE(std::get<Sphere>(ball().shape).radius, 0.001);
        QCOMPARE(document().undoStack().count(), 4);
    }

    void escapeTakesAScrubBack() {
        document().selection().set({ball().id});
        QWidget* handle = scrub("rigidbody.mass", 30);
        QVERIFY(ball().rigidbody->mass == 4.49);
        QTest::keyClick(&inspector(), Qt::Key_Escape);
        QTest::mouseRelease(handle, Qt::LeftButton);
        QVERIFY(!ball().rigidbody->mass);
        QVERIFY(!document().isModified());
    }

    void editsSeveralThingsAtOnce() {
        selectTheBallAndABox();
        const auto box = [this] { return document().scene().bodies.at(1); };
        QVERIFY(!inspector().findChild<QLineEdit*>("shape.radius"));
        QCOMPARE(find<QComboBox>("shape.type")->currentIndex(), -1);
        QCOMPARE(find("position.x")->text(), "");
        QCOMPARE(find("position.x")->placeholderText(), "mixed");
        QCOMPARE(find("position.z")->text(), "0");
        QCOMPARE(find<QCheckBox>("appearance.trail")->checkState(), Qt::PartiallyChecked);
        enter("position.z", "2");
        QVERIFY(ball().pose.position.z() == 2 && box().pose.position.z() == 2);
        QVERIFY(ball().pose.position.x() == 5 && box().pose.position.x() == 8);
        QTest::mouseRelease(scrub("material.friction", 10), Qt::LeftButton);
        QVERIFY(ball().material.friction == 0.6 && box().material.friction == 0.3);
        click("appearance.trail");
        QVERIFY(ball().appearance.trail && box().appearance.trail);
        QCOMPARE(document().undoStack().count(), 3);

        QVERIFY(runTo(0.1));
        enter("rigidbody.velocity.y", "3");
        QVERIFY(waitForRun());
        for (const Id id : document().selection().ids()) {
            QCOMPARE(readChannel(*document().run().frame(), {id, "velocity.y"}), 3.0);
        }
        QCOMPARE(document().undoStack().count(), 3);
        document().selection().set({ball().id, top().id});
        QVERIFY(find<QLabel>("live.spin")->text().startsWith("0 to "));
    }

    void aPresetIsSavedAsItsValues() {
        selectTheBallAndABox();
        choose("material preset", "steel");
        for (const Body& body : document().scene().bodies) {
            QCOMPARE(body.material.friction, 0.57);
            QCOMPARE(body.rigidbody->density, 7850.0);
        }
        QCOMPARE(find<QComboBox>("material preset")->currentText(), "steel");
        enter("material.friction", "0.1");
        QCOMPARE(find<QComboBox>("material preset")->currentIndex(), -1);
    }

    void followsTheSpinUnit() {
        document().units().choose(Dimension::AngularSpeed, "rad/s");
        QCOMPARE(find("spin")->text(), "837.758");
        enter("spin", "2*pi");
        QCOMPARE(top().spin, 2 * pi);
    }

    void aBadEntryStaysWithItsReason() {
        enter("mass", "35 mm");
        enter("spin", "100");
        QCOMPARE(find("mass")->text(), "35 mm");
        QVERIFY(reasons().contains("does not convert to kg"));
        QTest::keyClick(find("mass"), Qt::Key_Escape);
        QCOMPARE(find("mass")->text(), "43");
        QCOMPARE(reasons(), "");
        enter("name", "ball");
        QVERIFY(reasons().contains("named \"ball\""));
        enter("name", "<b>blue");
        QCOMPARE(top().name, "<b>blue");
        QCOMPARE(reasons(), "");
    }

    void showingNeverRoundsWhatIsStored() {
        document().selection().set({ball().id});
        QTest::keyClick(find("position.y"), Qt::Key_Return);
        enter("position.x", "2 cm");
        QVERIFY(ball().pose.position == Vec3(0.02, 0.123456789012345, 0));
    }

    void massAndDensityFollowEachOther() {
        document().selection().set({ball().id});
        QCOMPARE(find("rigidbody.mass")->text(), "4.18879");
        enter("rigidbody.mass", "35 g");
        QCOMPARE(find("rigidbody.density")->text(), "8.35563");
        enter("rigidbody.mass", "");
        QVERIFY(!ball().rigidbody->mass);
    }

    void turnsByAngles() {
        document().selection().set({ball().id});
        enter("orientation.y", "25");
        enter("orientation.z", "90");
        const double slope = 25 * pi / 180;
        QVERIFY((ball().pose.orientation * Vec3::UnitX())
                    .isApprox(Vec3(0, std::cos(slope), -std::sin(slope))));
        QCOMPARE(find("orientation.x")->text(), "0");
    }

    void editsTheTitleAndTheNotes() {
        document().selection().set({});
        enter("title", "Ramp");
        QTest::keyClicks(find<QWidget>("notes"), "<b>Try it");
        QFocusEvent leaving(QEvent::FocusOut);
        QCoreApplication::sendEvent(find<QWidget>("notes"), &leaving);
        QCOMPARE(document().scene().title, "Ramp");
        QCOMPARE(document().scene().notes, "<b>Try it");
        document().undoStack().undo();
        QCOMPARE(find<QWidget>("notes")->property("plainText").toString(), "");
    }

    void laterOnStateGoesToTheRunAndTheRestToTheScene() {
        QVERIFY(runTo(0.1));
        QCOMPARE(find("velocity.z")->text(), "-0.981");
        QCOMPARE(find<QLabel>("live.speed")->text(), "0.981 m/s");
        QVERIFY(!find<QLabel>("live note")->isHidden());
        enter("spin", "3000");
        QVERIFY(waitForRun());
        QCOMPARE(find("spin")->text(), "3000");
        QVERIFY(!document().isModified());
        enter("mass", "35");
        QCOMPARE(massProperties(top()).mass, 0.035);
        document().run().reset();
        QCOMPARE(find("spin")->text(), "8000");
    }

    void neverOverwritesWhatIsBeingTyped() {
        type("velocity.z", "12");
        QVERIFY(runTo(0.1));
        QCOMPARE(find("velocity.z")->text(), "12");
        QCOMPARE(find("position.z")->text(), "-0.04905");
    }

    void halfTypedTextDoesNotReachAnotherScene() {
        inspector().activateWindow();
        find("mass")->setFocus();
        type("mass", "1");
        document().load(document().scene());
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(!document().isModified());
    }

    void eachComponentOfAReadingHasALine() {
        document().selection().set({});
        QVERIFY(runTo(0.1));
        QTRY_COMPARE(find<QLabel>("live.momentum")->text().count(" kg m/s\n"), 2);
    }
};

POLHODE_TEST(InspectorTest);

} // namespace polhode::ui

#include "inspector_test.moc"
