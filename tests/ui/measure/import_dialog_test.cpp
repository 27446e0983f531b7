#include "tests/support/test.h"
#include "ui/document/document.h"
#include "ui/measure/import_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>

namespace polhode::ui {

class ImportDialogTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Document> document_;
    std::unique_ptr<ImportDialog> dialog_;

    void open(const char* text) {
        dialog_ = std::make_unique<ImportDialog>(*document_, DataTable(text), "runs/flat tip.csv");
    }

    template <class Control = QComboBox>
    Control& control(const char* name) const {
        return *dialog_->findChild<Control*>(QString("import-") + name);
    }

    QString message() const { return control<QLabel>("message").text(); }

    Measurement imported() const {
        control<QPushButton>("accept").click();
        const auto& all = document_->measurements().all();
        return all.empty() ? Measurement() : *all.back();
    }

    Id body(std::size_t index) const { return document_->scene().bodies[index].id; }

private Q_SLOTS:
    void init() {
        document_ = std::make_unique<Document>();
        document_->edit("Add", [&](Scene& scene) {
            for (const char* name : {"first", "second"}) {
                scene.bodies.push_back({.id = document_->freshId(),
                                        .name = name,
                                        .shape = Sphere{0.1},
                                        .rigidbody = Rigidbody{}});
            }
        });
    }

    void cleanup() { dialog_.reset(); }

    void aTachometersFileNeedsOneClick() {
        open("No;Zeit / ms;n (U/min)\n1;2000;60\n2;2500;\n3;3000;30,5");
        QVERIFY2(message().contains("2 of 3 rows") && message().contains("line 3"),
                 qPrintable(message()));
        const Measurement found = imported();
        QCOMPARE(found.name, "flat tip");
        QCOMPARE(found.data.x, (std::vector{0.0, 1.0}));
        VERIFY_NEAR(found.data.y.front(), 2 * pi, 1e-12);
        QCOMPARE(found.dimension, Dimension::AngularSpeed);
        QCOMPARE(found.channel, (Channel{body(1), "spin"}));
    }

    void theUsersChoicesApply() {
        document_->selection().set({body(2)});
        open("4,1,10\n5,2,20");
        QVERIFY(message().contains("rad/s"));
        control("value").setCurrentIndex(2);
        control("unit").setEditText("cm");
        control("quantity").setCurrentText("position.z");
        control<QLineEdit>("start").setText("500 ms");
        const Measurement found = imported();
        QCOMPARE(found.data, (Series{{0.5, 1.5}, {0.1, 0.2}}));
        QCOMPARE(found.channel, (Channel{body(2), "position.z"}));
    }

    void doubtHoldsTheImportUntilItIsSettled() {
        open("t\tU (V)\n7\t1,234\n8\t1,100");
        QVERIFY2(message().contains("line 2") && message().contains("ambiguous"),
                 qPrintable(message()));
        QVERIFY(imported().data.empty());
        control("decimal").setCurrentIndex(2);
        control<QCheckBox>("shift").click();
        QVERIFY(message().contains("\"V\" is not known"));
        const Measurement found = imported();
        QCOMPARE(found.data, (Series{{7, 8}, {1.234, 1.1}}));
        QVERIFY(!found.channel && found.dimension == Dimension::None);
    }

    void aGuessIsLeftToTheUser() {
        open("t (s),a (rpm),t (s),b (rpm)\n0,9,0,60\n1,8,2,30");
        QVERIFY2(message().contains("choose one"), qPrintable(message()));
        QVERIFY(imported().data.empty());
        control("value").setCurrentIndex(3);
        QCOMPARE(imported().data.x, (std::vector{0.0, 2.0}));
    }

    void oneOfSeveralRunsIsTaken() {
        open("0,9\n1,8\n2,7\n0,6\n1,5\n2,4");
        QVERIFY(message().contains("one run of several"));
        control<QSpinBox>("run").setValue(2);
        QCOMPARE(imported().data.y, (std::vector{6.0, 5.0, 4.0}));
    }

    void headersStayText() {
        open("=1+1,<b>x\n0,1\n1,2");
        QCOMPARE(control("time").currentText(), "=1+1");
        QVERIFY(control<QTableWidget>("rows").horizontalHeaderItem(1)->text().startsWith("<b>x"));
        control("unit").setEditText("<i>u");
        QVERIFY(message().contains("<b>x"));
        QCOMPARE(control<QLabel>("message").textFormat(), Qt::PlainText);
    }
};

POLHODE_TEST(ImportDialogTest);

} // namespace polhode::ui

#include "import_dialog_test.moc"
