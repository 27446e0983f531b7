#include "physics/io/scene_file.h"
#include "tests/support/test.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/inspector/inspector.h"
#include "ui/inspector/outline.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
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
        document_->select({top().id});
    }

    void cleanup() {
        inspector_.reset();
        document_.reset();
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

    void followsTheSpinUnit() {
        document_->setSpinUnit(SpinUnit::RadiansPerSecond);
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
        document_->select({ball().id});
        QTest::keyClick(find("position.y"), Qt::Key_Return);
        enter("position.x", "2 cm");
        QVERIFY(ball().pose.position == Vec3(0.02, 0.123456789012345, 0));
    }

    void massAndDensityFollowEachOther() {
        document_->select({ball().id});
        QCOMPARE(find("rigidbody.mass")->text(), "4.18879");
        enter("rigidbody.mass", "35 g");
        QCOMPARE(find("rigidbody.density")->text(), "8.35563");
        enter("rigidbody.mass", "");
        QVERIFY(!ball().rigidbody->mass);
    }

    void turnsByAngles() {
        document_->select({ball().id});
        enter("orientation.y", "25");
        enter("orientation.z", "90");
        const double slope = 25 * pi / 180;
        QVERIFY((ball().pose.orientation * Vec3::UnitX())
                    .isApprox(Vec3(0, std::cos(slope), -std::sin(slope))));
        QCOMPARE(find("orientation.x")->text(), "0");
    }

    void changesTheShapeAndItsParts() {
        document_->select({ball().id});
        QTest::keyClick(find<QComboBox>("shape.type"), Qt::Key_B);
        QVERIFY(std::holds_alternative<Box>(ball().shape));
        QCOMPARE(find("shape.size.x")->text(), "0.16");
        find<QAbstractButton>("remove rigidbody")->click();
        QVERIFY(!ball().rigidbody);
        find<QAbstractButton>("add collider")->click();
        QCOMPARE(find("collider.radius")->text(), "0.08");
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

    void theOutlineSharesTheSelectionAndRenames() {
        Outline outline(*document_);
        outline.show();
        QCOMPARE(outline.currentIndex().data().toString(), "red");
        const QModelIndex row = outline.model()->index(2, 0);
        QTest::mouseClick(outline.viewport(), Qt::LeftButton, {}, outline.visualRect(row).center());
        QVERIFY(document_->selection() == std::vector{ball().id});
        QVERIFY(!outline.model()->setData(row, "red"));
        QVERIFY(outline.model()->setData(row, "marble"));
        QCOMPARE(find("name")->text(), "marble");
        document_->edit("Delete", [id = ball().id](Scene& scene) { removeThing(scene, id); });
        QCOMPARE(outline.model()->rowCount(), 2);
        QCOMPARE(find("gravity.z")->text(), "-9.81");
    }
};

POLHODE_TEST(InspectorTest);

} // namespace polhode::ui

#include "inspector_test.moc"
