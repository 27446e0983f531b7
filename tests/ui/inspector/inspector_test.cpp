#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "physics/scene/property_path.h"
#include "physics/scene/things.h"
#include "tests/support/test.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/inspector/inspector.h"
#include "ui/inspector/outline/outline.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QUndoStack>

namespace polhode::ui {

class InspectorTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 60'000;

    template <class Widget = QLineEdit>
    Widget* find(const QString& name) const {
        auto* widget = inspector_->findChild<Widget*>(name);
        if (widget == nullptr) {
            qFatal("the inspector has no %s", qPrintable(name));
        }
        return widget;
    }

    void type(const QString& name, const QString& text) const {
        QTest::keyClick(find(name), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(find(name), Qt::Key_Delete);
        QTest::keyClicks(find(name), text);
    }

    void enter(const QString& name, const QString& text) const {
        type(name, text);
        QTest::keyClick(find(name), Qt::Key_Return);
    }

    QString reasons() const {
        QString text;
        for (const QLabel* label : inspector_->findChildren<QLabel*>("reason")) {
            text += label->isHidden() ? "" : label->text();
        }
        return text;
    }

    bool runTo(double time) const {
        document_->run().runTo(time);
        return waitForRun();
    }

    bool waitForRun() const {
        return QTest::qWaitFor([this] { return document_->run().isIdle(); }, patienceMs);
    }

    void choose(const QString& name, const QString& text) const {
        auto* box = find<QComboBox>(name);
        box->setCurrentIndex(box->findText(text));
        Q_EMIT box->activated(box->currentIndex());
    }

    void click(const QString& name) const { find<QAbstractButton>(name)->click(); }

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
        const Id box = document_->freshId();
        document_->edit("Add", [box](Scene& scene) {
            Body& added = scene.bodies.emplace_back(scene.bodies[0]);
            added.id = box;
            added.name = "box";
            added.shape = Box{Vec3::Ones()};
            added.pose.position.x() = 8;
            added.material.friction = 0.2;
            added.appearance.trail = true;
        });
        document_->undoStack().clear();
        document_->selection().set({ball().id, box});
    }

    void hangTheBall() const {
        document_->edit("Hang", [id = document_->freshId()](Scene& scene) {
            scene.bodies[0].pose.position = {0, 0, -2};
            scene.bodies[0].rigidbody->mass = 1;
            scene.tops[0].position.x() = 3;
            scene.joints.push_back({.id = id, .name = "rod", .a = scene.bodies[0].id});
        });
        document_->selection().set({joint().id});
    }

    void addAFlag() const {
        const Id id = document_->freshId();
        document_->edit("Add", [id](Scene& scene) {
            scene.softBodies.push_back({.id = id,
                                        .name = "flag",
                                        .form = Cloth{{1, 0.5}, {3, 3}},
                                        .pose = {.position = {0, 3, 2}},
                                        .mass = 0.2,
                                        .stiffness = 100,
                                        .pinned = std::vector{6, 8},
                                        .cuts = {{0, 1}},
                                        .nodeVelocities = std::vector<Vec3>(9, Vec3::Zero())});
        });
        document_->undoStack().clear();
        document_->selection().set({id});
    }

    const SoftBody& flag() const { return document_->scene().softBodies.at(0); }
    const Joint& joint() const { return document_->scene().joints.at(0); }
    const Top& top() const { return document_->scene().tops.at(0); }
    const Body& ball() const { return document_->scene().bodies.at(0); }

    std::unique_ptr<Document> document_;
    std::unique_ptr<Inspector> inspector_;

private Q_SLOTS:
    void init() {
        document_ = std::make_unique<Document>();
        document_->load(parseScene(R"({
            "bodies": [{"name": "ball", "shape": {"type": "sphere", "radius": 0.1},
                        "position": [5, 0.123456789012345, 0], "rigidbody": {}}],
            "tops": [{"name": "red", "spin": "8000 rpm"}]})"));
        inspector_ = std::make_unique<Inspector>(*document_);
        inspector_->show();
        document_->selection().set({top().id});
    }

    void cleanup() {
        inspector_.reset();
        document_.reset();
    }

    void otherNodesAreOneUndoStep() {
        addAFlag();
        const SoftBody before = flag();
        enter("nodes.z", "1e5");
        QVERIFY(reasons().contains("at most 70000") && flag() == before);
        enter("nodes.z", "5");
        QCOMPARE(find("pinned.list")->text(), "12, 14");
        QCOMPARE(find<QLabel>("pin count")->text(), "2 of 15");
        QCOMPARE(find<QLabel>("cuts")->text(), "none");
        QCOMPARE(find<QLabel>("node_positions")->text(), "in rest shape");
        document_->undoStack().undo();
        QVERIFY(flag() == before);
    }

    void pinsAreAPatternOrAList() {
        addAFlag();
        choose("pinned", "left");
        QVERIFY(flag().pinned == Pins(PinPattern::Left));
        choose("pinned", "chosen");
        QCOMPARE(find("pinned.list")->text(), "0, 3, 6");
        enter("pinned.list", "1, 9");
        QVERIFY(reasons().contains("no node 9"));
        enter("pinned.list", "1, 2");
        QVERIFY((flag().pinned == Pins(std::vector{1, 2})));
    }

    void mendsAndRelaxes() {
        addAFlag();
        click("clear cuts");
        QVERIFY(flag().cuts.empty() && !flag().nodeVelocities.empty());
        QVERIFY(!find<QAbstractButton>("clear cuts")->isEnabled());
        click("clear node_positions");
        QVERIFY(flag().nodeVelocities.empty());
    }

    void everySoftTypeCanBeChosen() {
        addAFlag();
        choose("type", "lattice");
        enter("stiffness", "2 kPa");
        QVERIFY(std::holds_alternative<Lattice>(flag().form) && flag().stiffness == 2000);
        choose("type", "ring");
        enter("nodes", "9");
        QCOMPARE(std::get<SoftRing>(flag().form).nodes, 9);
        choose("type", "cloth");
        QVERIFY(std::holds_alternative<Cloth>(flag().form));
    }

    void aSoftBodyAndABallShareAMaterial() {
        addAFlag();
        document_->selection().set({flag().id, ball().id});
        choose("material preset", "ice");
        enter("material.restitution", "0.1");
        QVERIFY(flag().material == ball().material && flag().material.friction == 0.03);
    }

    void eachComponentOfAReadingHasALine() {
        document_->selection().set({});
        QVERIFY(runTo(0.1));
        QTRY_COMPARE(find<QLabel>("live.momentum")->text().count(" kg m/s\n"), 2);
    }

    void aRunningSoftBodyIsMovedInTheRunAlone() {
        addAFlag();
        choose("pinned", "none");
        QVERIFY(runTo(0.1));
        const SoftBody start = flag();
        QCOMPARE(find<QLabel>("live.speed")->text(), "0.981 m/s");
        enter("position.x", "4");
        QVERIFY(waitForRun());
        VERIFY_NEAR(document_->run().frame()->softBodies.at(0).centerOfMass.x(), 4, 1e-9);
        QVERIFY(flag() == start);
    }

    void takesUnitsAndUndoes() {
        QCOMPARE(find("spin")->text(), "8000");
        QCOMPARE(find("mass")->text(), "43");
        enter("spin", "9000 rpm");
        enter("mass", "35 g");
        QCOMPARE(top().spin, 300 * pi);
        QCOMPARE(massProperties(top()).mass, 0.035);
        enter("layer.mass", "34,7");
        QVERIFY(top().layer.part.mass == 0.0347);
        QCOMPARE(document_->undoStack().count(), 3);
        document_->undoStack().setIndex(0);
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
        inspector_->setLocale(QLocale());
        document_->selection().set({ball().id});
        enter("rigidbody.mass", "0.0347");
        enter("material.friction", "1,1");
        const QTemporaryDir folder;
        const QString path = folder.filePath("typed.polhode");
        document_->save(path);
        document_->load(readSceneFile(path.toStdString()), path);
        document_->selection().set({ball().id});
        QVERIFY(ball().rigidbody->mass == 0.0347);
        QVERIFY(ball().material.friction == 1.1);
        QCOMPARE(find("rigidbody.mass")->text(), "0.0347");
        QCOMPARE(find("material.friction")->text(), "1.1");
    }

    void aClickPlotsALiveValueAndAnotherTakesItOff() {
        document_->selection().set({ball().id});
        QVERIFY(runTo(0.1));
        QCOMPARE(find<QLabel>("live.acceleration.magnitude")->text().left(3), "9.8");
        const auto charts = [this] { return document_->scene().view.charts; };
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
        document_->undoStack().undo();
        QVERIFY(!find<QAbstractButton>("plot:position")->isChecked());
    }

    void aJointOfAnotherTypeLeavesNoStaleChannel() {
        hangTheBall();
        click("plot:length");
        click("plot:force");
        choose("type", "hinge");
        QVERIFY(find<QAbstractButton>("plot:force")->isChecked());
        for (const ChartSettings& chart : document_->scene().view.charts) {
            for (const Channel& channel : chart.channels) {
                QVERIFY(quantityOf(document_->scene(), channel) != nullptr);
            }
        }
    }

    void scrubbingIsOneUndoStep() {
        document_->selection().set({ball().id});
        QTest::mouseRelease(scrub("material.friction", -20), Qt::LeftButton);
        QVERIFY(ball().material.friction == 0.3);
        QCOMPARE(document_->undoStack().count(), 1);
        QTest::mouseRelease(scrub("position.x", 40, Qt::ShiftModifier), Qt::LeftButton);
        QVERIFY(ball().pose.position == Vec3(5.04, 0.123456789012345, 0));
        QTest::mouseRelease(scrub("material.restitution", 500), Qt::LeftButton);
        QCOMPARE(ball().material.restitution, 1.0);
        QTest::mouseRelease(scrub("shape.radius", -500), Qt::LeftButton);
        QCOMPARE(std::get<Sphere>(ball().shape).radius, 0.001);
        QCOMPARE(document_->undoStack().count(), 4);
    }

    void escapeTakesAScrubBack() {
        document_->selection().set({ball().id});
        QWidget* handle = scrub("rigidbody.mass", 30);
        QVERIFY(ball().rigidbody->mass == 4.49);
        QTest::keyClick(inspector_.get(), Qt::Key_Escape);
        QTest::mouseRelease(handle, Qt::LeftButton);
        QVERIFY(!ball().rigidbody->mass);
        QVERIFY(!document_->isModified());
    }

    void editsSeveralThingsAtOnce() {
        selectTheBallAndABox();
        const auto box = [this] { return document_->scene().bodies.at(1); };
        QVERIFY(!inspector_->findChild<QLineEdit*>("shape.radius"));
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
        QCOMPARE(document_->undoStack().count(), 3);

        QVERIFY(runTo(0.1));
        enter("rigidbody.velocity.y", "3");
        QVERIFY(waitForRun());
        for (const Id id : document_->selection().ids()) {
            QCOMPARE(readChannel(*document_->run().frame(), {id, "velocity.y"}), 3.0);
        }
        QCOMPARE(document_->undoStack().count(), 3);
        document_->selection().set({ball().id, top().id});
        QVERIFY(find<QLabel>("live.spin")->text().startsWith("0 to "));
    }

    void aPresetIsSavedAsItsValues() {
        selectTheBallAndABox();
        choose("material preset", "steel");
        for (const Body& body : document_->scene().bodies) {
            QCOMPARE(body.material.friction, 0.57);
            QCOMPARE(body.rigidbody->density, 7850.0);
        }
        QCOMPARE(find<QComboBox>("material preset")->currentText(), "steel");
        enter("material.friction", "0.1");
        QCOMPARE(find<QComboBox>("material preset")->currentIndex(), -1);
    }

    void followsTheSpinUnit() {
        document_->units().choose(Dimension::AngularSpeed, "rad/s");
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
        document_->selection().set({ball().id});
        QTest::keyClick(find("position.y"), Qt::Key_Return);
        enter("position.x", "2 cm");
        QVERIFY(ball().pose.position == Vec3(0.02, 0.123456789012345, 0));
    }

    void massAndDensityFollowEachOther() {
        document_->selection().set({ball().id});
        QCOMPARE(find("rigidbody.mass")->text(), "4.18879");
        enter("rigidbody.mass", "35 g");
        QCOMPARE(find("rigidbody.density")->text(), "8.35563");
        enter("rigidbody.mass", "");
        QVERIFY(!ball().rigidbody->mass);
    }

    void turnsByAngles() {
        document_->selection().set({ball().id});
        enter("orientation.y", "25");
        enter("orientation.z", "90");
        const double slope = 25 * pi / 180;
        QVERIFY((ball().pose.orientation * Vec3::UnitX())
                    .isApprox(Vec3(0, std::cos(slope), -std::sin(slope))));
        QCOMPARE(find("orientation.x")->text(), "0");
    }

    void changesTheShapeAndItsParts() {
        document_->selection().set({ball().id});
        QTest::keyClick(find<QComboBox>("shape.type"), Qt::Key_B);
        QVERIFY(std::holds_alternative<Box>(ball().shape));
        QCOMPARE(find("shape.size.x")->text(), "0.16");
        find<QAbstractButton>("remove rigidbody")->click();
        QVERIFY(!ball().rigidbody);
        find<QAbstractButton>("add collider")->click();
        QVERIFY(ball().collider == ball().shape);
    }

    void everyShapeStartsOutValid() {
        document_->selection().set({ball().id});
        for (const char* type : {"ellipsoid", "box", "cylinder", "capsule", "cone", "prism",
                                 "lathe", "hull", "compound", "segment", "plane", "bowl"}) {
            choose("shape.type", type);
            QCOMPARE(reasons(), "");
            QVERIFY(getProperty(document_->scene(), ball().id, "shape.type") == Value(type));
        }
        click("add shape.profile");
        enter("shape.profile.2.z", "9 cm");
        QCOMPARE(std::get<Bowl>(ball().shape).points.at(2).y(), 0.09);
        click("remove shape.profile");
        QVERIFY(std::get<Bowl>(ball().shape).profile == BowlProfile::Parabolic);
    }

    void addsAndRemovesPointsAndParts() {
        document_->selection().set({ball().id});
        choose("shape.type", "prism");
        click("shape.outline.2.add");
        enter("shape.outline.3.x", "-30 cm");
        click("shape.outline.0.remove");
        const std::vector<Vec2> outline{{0.16, -0.08}, {-0.16, 0.08}, {-0.3, 0}};
        QVERIFY(std::get<Prism>(ball().shape).outline == outline);
        click("shape.outline.0.remove");
        QVERIFY(reasons().contains("at least three"));

        choose("shape.type", "compound");
        click("add shape.parts");
        QVERIFY(std::get<Prism>(std::get<Compound>(ball().shape).parts.at(0).shape).outline ==
                outline);
        click("remove shape.parts");
        QVERIFY(std::holds_alternative<Sphere>(std::get<Compound>(ball().shape).parts.at(0).shape));
    }

    void editsAJointAndMeasuresIt() {
        hangTheBall();
        QVERIFY(runTo(0.1));
        QCOMPARE(find<QLabel>("live.force")->text(), "9.81 N");
        QCOMPARE(find<QLabel>("live.length")->text(), "2 m");
        document_->run().reset();
        for (const char* type : {"rope", "spring", "pulley", "ball", "weld", "slider", "hinge"}) {
            choose("type", type);
            QCOMPARE(reasons(), "");
        }
        QVERIFY(joint().anchorA == Vec3(0, 0, 2));
        click("add limits");
        enter("limits.high", "30");
        QCOMPARE(std::get<Hinge>(joint().type).limits->y(), pi / 6);
        click("add motor");
        QCOMPARE(find("motor.speed")->text(), "60");
        click("remove limits");
        click("remove motor");
        QVERIFY(!std::get<Hinge>(joint().type).limits && !std::get<Hinge>(joint().type).motor);
        choose("b", "ball");
        QVERIFY(reasons().contains("same as a"));
        choose("b", "red");
        QVERIFY(joint().b == top().id);
    }

    void editsTheTitleAndTheNotes() {
        document_->selection().set({});
        enter("title", "Ramp");
        QTest::keyClicks(find<QWidget>("notes"), "<b>Try it");
        QFocusEvent leaving(QEvent::FocusOut);
        QCoreApplication::sendEvent(find<QWidget>("notes"), &leaving);
        QCOMPARE(document_->scene().title, "Ramp");
        QCOMPARE(document_->scene().notes, "<b>Try it");
        document_->undoStack().undo();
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
        QVERIFY(!document_->isModified());
        enter("mass", "35");
        QCOMPARE(massProperties(top()).mass, 0.035);
        document_->run().reset();
        QCOMPARE(find("spin")->text(), "8000");
    }

    void neverOverwritesWhatIsBeingTyped() {
        type("velocity.z", "12");
        QVERIFY(runTo(0.1));
        QCOMPARE(find("velocity.z")->text(), "12");
        QCOMPARE(find("position.z")->text(), "-0.04905");
    }

    void halfTypedTextDoesNotReachAnotherScene() {
        inspector_->activateWindow();
        find("mass")->setFocus();
        type("mass", "1");
        document_->load(document_->scene());
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(!document_->isModified());
    }

    void theMatchIsEditedAndDeletedWithUndo() {
        const Scene loaded = parseScene(R"({
            "bodies": [{"name": "dish", "shape": {"type": "bowl", "radius": 1, "depth": 0.1}}],
            "tops": [{"name": "red"}, {"name": "blue", "position": [0.1, 0, 0.001]}],
            "match": {"stadium": "dish"}})");
        document_->load(loaded);
        Outline outline(*document_);
        outline.show();
        const QModelIndex row = outline.model()->index(1, 0);
        QCOMPARE(row.data().toString(), "Match");
        QVERIFY(!row.flags().testFlag(Qt::ItemIsEditable));
        QTest::mouseClick(outline.viewport(), Qt::LeftButton, {}, outline.visualRect(row).center());
        enter("time_limit", "2 min");
        enter("points.over", "3");
        const Match edited{.stadium = loaded.bodies[0].id, .timeLimit = 120, .points = {1, 3}};
        QVERIFY(document_->scene().match == edited);
        choose("stadium", "red");
        QVERIFY(reasons().contains("scenery") && document_->scene().match == edited);

        document_->edit("Delete", [id = top().id](Scene& scene) { removeThings(scene, {id}); });
        QVERIFY(!document_->scene().match && document_->selection().ids().empty());
        document_->undoStack().undo();
        QVERIFY(document_->scene().match == edited);
        document_->undoStack().setIndex(0);
        QVERIFY(document_->scene() == loaded);
    }

    void theOutlineSharesTheSelectionAndRenames() {
        Outline outline(*document_);
        outline.show();
        QCOMPARE(outline.currentIndex().data().toString(), "red");
        const QModelIndex row = outline.model()->index(2, 0);
        QTest::mouseClick(outline.viewport(), Qt::LeftButton, {}, outline.visualRect(row).center());
        QVERIFY(document_->selection().ids() == std::vector{ball().id});
        QVERIFY(!outline.model()->setData(row, "red"));
        QVERIFY(outline.model()->setData(row, "marble"));
        QCOMPARE(find("name")->text(), "marble");
        document_->edit("Delete", [id = ball().id](Scene& scene) { removeThings(scene, {id}); });
        QCOMPARE(outline.model()->rowCount(), 2);
        QCOMPARE(find("gravity.z")->text(), "-9.81");
    }
};

POLHODE_TEST(InspectorTest);

} // namespace polhode::ui

#include "inspector_test.moc"
