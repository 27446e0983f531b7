#include "physics/io/file_bytes.h"
#include "physics/property/property.h"
#include "physics/scene/joint/as_placed.h"
#include "tests/physics/io/every_key.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <QDirIterator>
#include <QTemporaryDir>

#include <set>

namespace polhode {

class SceneFileTest : public QObject {
    Q_OBJECT

    /// Tests write JSON with apostrophes, to stay readable.
    static std::string json(QString text) { return text.replace('\'', '"').toStdString(); }

    static void collectRows(const Table& table, std::set<const Property*>& rows) {
        for (const Property& row : table.rows) {
            if (rows.insert(&row).second && row.hasChildren()) {
                collectRows(row.table(), rows);
            }
        }
    }

private Q_SLOTS:
    void readsUnitsReferencesAndColours() {
        const Scene scene = test::sceneWithEveryKey();
        const Body& ball = scene.bodies[0];
        QVERIFY(ball.shape == Shape(Sphere{0.02}));
        QVERIFY(ball.rigidbody->mass == 0.035);
        QCOMPARE(ball.pose.orientation.w(), std::sqrt(0.5));
        QCOMPARE(ball.pose.orientation.z(), std::sqrt(0.5));
        QVERIFY((ball.appearance.color == Color{0xd5, 0x5e, 0}));
        QVERIFY((ball.appearance.wireColor == Color{255, 128, 0}));
        QVERIFY(!scene.bodies[2].collides && scene.bodies[2].rigidbody &&
                !scene.bodies[5].rigidbody);
        QCOMPARE(scene.tops[0].spin, 300 * pi);
        QCOMPARE(scene.world.seed, 9007199254740993);
        QVERIFY(scene.joints[0].b == scene.tops[0].id && scene.joints[2].b == Id::World);
        QVERIFY((scene.view.charts[0].channels[0] == Channel{scene.bodies[1].id, "position.z"}));
    }

    void everyRowIsDescribedAndSurvivesSaving() {
        const Scene scene = test::sceneWithEveryKey();
        const std::string text = formatScene(scene);
        QVERIFY(parseScene(text) == scene);
        std::set<const Property*> rows;
        collectRows(sceneTable(), rows);
        for (const Property* row : rows) {
            const std::string key = '"' + std::string(row->key) + "\":";
            QVERIFY2(text.find(key) != std::string::npos, key.c_str());
            QVERIFY2(!row->label.empty() && row->sentence.ends_with('.'), key.c_str());
        }
    }

    void validationCasesSurviveSaving() {
        const QString folder =
            qEnvironmentVariable("POLHODE_SCENES", QFINDTESTDATA("../../validation"));
        QDirIterator files(folder, {"*.polhode"}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        while (files.hasNext()) {
            const Scene scene = parseScene(readFileBytes(files.next().toStdString()));
            QVERIFY2(parseScene(formatScene(scene)) == withJointsAsPlaced(scene),
                     qPrintable(files.filePath()));
        }
    }

    void savingWritesNumbersAndLeavesDefaultsOut() {
        const Scene scene = parseScene(
            json("{'joints': [{'name': 'j', 'type': 'rod', 'a': 't'}], 'world': {'seed': 1},"
                 " 'tops': [{'position': [3, 0, 4], 'name': 't', 'disc': {'mass': '20 g'}}]}"));
        QCOMPARE(formatScene(scene), json(R"({
  'version': 2,
  'tops': [
    {'name': 't', 'position': [3, 0, 4], 'disc': {'mass': 0.02}}
  ],
  'joints': [
    {'name': 'j', 'type': 'rod', 'a': 't', 'length': 5}
  ]
}
)"));
    }

    void readsWhatNotepadSaves() {
        const Scene scene = test::sceneWithEveryKey();
        const QString text = QString::fromStdString(formatScene(scene)).replace("\n", "\r\n");
        QVERIFY(parseScene("\xef\xbb\xbf" + text.toStdString()) == scene);
    }

    void refusals_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& text, const QString& message) {
            QTest::newRow(qPrintable(message)) << text << message;
        };
        const auto shape = [&](const QString& keys, const QString& message) {
            row("{'bodies': [{'name': 'b', 'shape': {" + keys + "}}]}", "b.shape." + message);
        };
        const auto body = [&](const QString& keys, const QString& message) {
            row("{'bodies': [{'name': 'b', 'shape': {'type': 'sphere', 'radius': 1}, " + keys +
                    "}]}",
                message);
        };
        row("{\n  'title': 'é' 'notes'}", "line 2, column 22: not valid UTF-8 JSON");
        row("[]", "expected a scene");
        row(QString(200, '['), "nested more than 100 levels deep");
        row("{'version': 3, 'lasers': 1}", "version: this file is of version 3");
        row("{'version': '1'}", "version: expected a whole number from 1 to 2, not '1'");
        row("{'soft_bodies': [{}]}", "soft_bodies[0].name: missing");
        row("{'match': {}}", "match.stadium: missing");
        row("{'match': {'stadium': 'dish'}}", "match.stadium: no body or top is named 'dish'");
        row("{'tops': [{'name': 't'}, {'name': 'u'}], 'match': {'stadium': 't'}}",
            "match.stadium: must name a body that is scenery, and 't' is not one");
        body("'rigidbody': {}}], 'match': {'stadium': 'b'}, 'tops': [{'name': 't'",
             "match.stadium: must name a body that is scenery, and 'b' is not one");
        row("{'bodies': [{'name': 'b', 'shape': {'type': 'bowl', 'radius': 1, 'depth': 1}}],"
            " 'tops': [{'name': 't'}], 'match': {'stadium': 'b'}}",
            "match: needs at least two tops, and the scene has 1");
        row("{'world': {'seed': 1.5}}", "world.seed: expected a whole number, not 1.5");
        row("{'world': {'accuracy': 'fin'}}",
            "world.accuracy: 'fin' is not one of standard, fine, fast; did you mean 'fine'?");
        row("{'tops': [{}]}", "tops[0].name: missing");
        row("{'tops': [{'name': 'world'}]}", "world.name: 'world' is a reserved name");
        row("{'tops': [{'name': 't'}, {'name': 't'}]}", "t.name: something else is named 't'");
        row("{'tops': [{'name': 't', 'layer': {'blades': 4294967299}}]}",
            "t.layer.blades: expected from 0 to 64");
        row("{'tops': [{'name': 'top'}], 'joints': [{'name': 'j', 'type': 'rod', 'a': 'tip'}]}",
            "j.a: no body or top is named 'tip'; did you mean 'top'?");
        row("{'tops': [{'name': 't'}], 'joints': [{'name': 'j', 'type': 'spring', 'a': 't'}]}",
            "j.stiffness: missing");
        body("'rigidbody': {'mas': 1}", "b.rigidbody.mas: unknown key; did you mean 'mass'?");
        body("'rigidbody': {'mass': 1, 'mass': 2}", "b.rigidbody.mass: repeated key");
        body("'rigidbody': {'mass': -1}", "b.rigidbody.mass: must be above 0, not -1 kg");
        body("'rigidbody': {'mass': '3 mm'}", "b.rigidbody.mass: wrong kind of unit");
        body("'rigidbody': {'mass': 1, 'density': 2}", "b.rigidbody.density: give either");
        body("'rigidbody': {'inertia': [1, 1, 0]}", "b.rigidbody.inertia: every principal moment");
        body("'rigidbody': {'inertia': [1, 1, 2.1]}", "b.rigidbody.inertia: no body has");
        body("'rigidbody': {'inertia': [[1, 0.1, 0], [0, 1, 0], [0, 0, 1]]}",
             "b.rigidbody.inertia: the tensor must be symmetric");
        body("'material': {'restitution': 1.1}",
             "b.material.restitution: must be from 0 to 1, not 1.1");
        body("'orientation': [0, 0, 0, 0]", "b.orientation: a quaternion cannot be zero");
        body("'position': [0, 0]", "b.position: expected a list of 3 numbers, not a list of 2");
        body("'appearance': {'color': [255, 0, 0]}", "b.appearance.color: red, green and blue");
        shape("'type': 'sphere', 'radus': 1", "radus: unknown key; did you mean 'radius'?");
        shape("'type': 'sphere', 'size': 1", "size: unknown key for type 'sphere'");
        shape("'size': [1, 1, 1]", "type: missing");
        shape("'type': 'bowl', 'profile': 'spherical', 'radius': 1, 'depth': 2",
              "depth: a spherical bowl");
        shape("'type': 'bowl', 'profile': [[0, 0], [1, 1], [1, 2]]", "profile: r must rise");
        shape("'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]",
              "points: all lie in one plane");
        shape("'type': 'compound', 'parts': [{'shape': {'type': 'box', 'size': [1, 0, 1]}}]",
              "parts[0].shape.size: must be above 0");
    }

    void refusals() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const QString error = test::inputErrorOf([&] { parseScene(json(text)); });
        QCOMPARE(error.left(message.size()), message.replace('\'', '"'));
    }

    void filesAreNamedInErrors() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("é.polhode");
        const auto errorOf = [](const QString& path) {
            return test::inputErrorOf([&] { readSceneFile(path.toStdString()); });
        };
        QVERIFY(errorOf(file).startsWith(file + ": cannot read"));
        QVERIFY(errorOf(folder.path()).startsWith(folder.path() + ": cannot read"));
        QVERIFY(QFile(file).open(QIODevice::WriteOnly));
        QCOMPARE(errorOf(file), file + ": the file is empty");
        writeSceneFile(test::sceneWithEveryKey(), file.toStdString());
        QVERIFY(parseScene(readFileBytes(file.toStdString())) == test::sceneWithEveryKey());
    }
};

POLHODE_TEST(SceneFileTest);

} // namespace polhode

#include "scene_file_test.moc"
