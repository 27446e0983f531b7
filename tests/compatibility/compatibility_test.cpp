#include "physics/io/file_bytes.h"
#include "physics/io/json_text.h"
#include "physics/io/scene_file.h"
#include "physics/io/scene_schema.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/test.h"

#include <QDirIterator>

namespace polhode {

/// The files in each `version_N` folder are as that release had them, the schema less its
/// sentences. They are never edited.
class CompatibilityTest : public QObject {
    Q_OBJECT

    static void addFiles(const QString& pattern) {
        QTest::addColumn<QString>("file");
        const QDir folder(QFINDTESTDATA("version_1") + "/..");
        QDirIterator files(folder.path(), {pattern}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        while (files.hasNext()) {
            const QString file = files.next();
            QTest::newRow(qPrintable(folder.relativeFilePath(file))) << file;
        }
    }

    /// Each value, by its path.
    static Json valuesOf(const std::string& text) { return parseJson(text).flatten(); }

private Q_SLOTS:
    void scenesOpenWhole_data() { addFiles("*.polhode"); }

    void scenesOpenWhole() {
        QFETCH(QString, file);
        const std::string stored = readFileBytes(file.toStdString());
        const Json then = valuesOf(stored);
        const Json now = valuesOf(formatScene(parseScene(stored)));
        for (const auto& [path, value] : then.items()) {
            QVERIFY2(path == "/version" || (now.contains(path) && now[path] == value),
                     path.c_str());
        }
        QVERIFY(std::isfinite(
            Simulation(readSceneFile(file.toStdString())).sample(0.01).world.total()));
    }

    void typedScenesMeanTheSame_data() { addFiles("*.typed"); }

    /// Each is the scene beside it as a person would write it, with units and short forms.
    void typedScenesMeanTheSame() {
        QFETCH(QString, file);
        const std::string typed = formatScene(parseScene(readFileBytes(file.toStdString())));
        QCOMPARE(typed, formatScene(parseScene(
                            readFileBytes(file.replace(".typed", ".polhode").toStdString()))));
    }

    void keysKeepTheirDefaultsAndRanges_data() { addFiles("schema.json"); }

    void keysKeepTheirDefaultsAndRanges() {
        QFETCH(QString, file);
        const Json then = valuesOf(readFileBytes(file.toStdString()));
        const Json now = valuesOf(formatSceneSchema());
        for (const auto& [path, value] : then.items()) {
            const Json present = now.value(path, Json());
            bool kept = now.contains(path);
            if (path.ends_with("/minimum")) {
                kept = !kept || present <= value;
            } else if (path.ends_with("/maximum") || path.ends_with("/maxItems")) {
                kept = !kept || present >= value;
            } else if (path.find("/default") != std::string::npos) {
                kept = present == value;
            }
            QVERIFY2(kept, path.c_str());
        }
    }

    void channelsKeepTheirNamesAndUnits_data() { addFiles("channels.txt"); }

    void channelsKeepTheirNamesAndUnits() {
        QFETCH(QString, file);
        const Scene scene =
            readSceneFile(QFileInfo(file).dir().filePath("every_key.polhode").toStdString());
        for (const QString& line : QString::fromStdString(readFileBytes(file.toStdString()))
                                       .split('\n', Qt::SkipEmptyParts)) {
            const Channel channel =
                parseChannels(scene, line.section('\t', 0, 0).toStdString()).at(0);
            QCOMPARE(std::string(siSymbol(quantityOf(scene, channel)->dimension)),
                     line.section('\t', 1, 1).toStdString());
        }
    }
};

POLHODE_TEST(CompatibilityTest);

} // namespace polhode

#include "compatibility_test.moc"
