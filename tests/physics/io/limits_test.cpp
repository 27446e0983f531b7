#include "physics/core/limits.h"
#include "physics/io/model_file.h"
#include "physics/io/scene_file.h"
#include "tests/support/input_error.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

namespace polhode {

class LimitsTest : public QObject {
    Q_OBJECT

    static QString listOf(const QString& item, std::size_t count) {
        return '[' + (item + ',').repeated(static_cast<qsizetype>(count) - 1) + item + ']';
    }

private Q_SLOTS:
    void scenesPastALimit_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        const auto body = [&](const QString& keys, const char* message) {
            row("{'bodies': [{'name': 'b', 'shape': {" + keys + "}}]}", message);
        };
        const QString ball = "'type': 'sphere', 'radius': 1}, ";
        row(listOf("0", mostJsonValues), "holds more than 8000000 values");
        row("{'bodies': " + listOf("{}", mostListItems + 1) + "}",
            "bodies: may hold at most 100000, not 100001");
        body("'type': 'prism', 'depth': 1, 'outline': " + listOf("[0, 0]", mostOutlinePoints + 1),
             "b.shape.outline: may hold at most 2000, not 2001");
        body("'type': 'compound', 'parts': " + listOf("{}", mostCompoundParts + 1),
             "b.shape.parts: may hold at most 10000");
        body("'type': 'sphere', 'radius': 1e-9",
             "b.shape.radius: 1e-09 m is beyond what can be simulated: the limits are 1e-06 and");
        body("'type': 'sphere', 'radius': 1e30", "b.shape.radius: 1e+30 m is beyond");
        body("'type': 'sphere', 'radius': '" + QString("1+").repeated(200) + "1'",
             "b.shape.radius: a quantity may be 200 characters long");
        body(ball + "'position': [0, -1e20, 0], 'material': {", "b.position: -1e+20 m is beyond");
        body(ball + "'rigidbody': {'mass': 1e-30", "b.rigidbody.mass: 1e-30 kg is beyond");
        body(ball + "'rigidbody': {'velocity': [2e6, 0, 0]",
             "b.rigidbody.velocity: 2000000 m/s is beyond");
        row("{'tops': [{'name': 't', 'spin': 1e9}]}", "t.spin: 1000000000 rad/s is beyond");
    }

    void scenesPastALimit() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const QString error =
            test::inputErrorOf([&] { parseScene(text.replace('\'', '"').toStdString()); });
        QCOMPARE(error.left(message.size()), message);
    }

    void modelsPastTheLimit() {
        const QTemporaryDir folder;
        const auto errorOf = [&](const char* name, const QByteArray& bytes) {
            return test::inputErrorOf(
                [&] { readModelFile(test::writeFile(folder.filePath(name), bytes)); });
        };
        const QString cause = "a model may have 2000000 triangles at most";
        QVERIFY(
            errorOf("a.obj", test::wedgeObj(QByteArray("f 1 2 3\n").repeated(mostModelTriangles)))
                .endsWith(cause));
        QVERIFY(errorOf("a.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 2000000000\n"
                                 "property float x\nend_header\n")
                    .endsWith(cause));
    }
};

POLHODE_TEST(LimitsTest);

} // namespace polhode

#include "limits_test.moc"
