// Every NAME.polhode under cases/ has a NAME.expect.json that holds its reference solution: a
// duration, a rate, and for each channel either `equals` (one number, or one a sample) with
// `within`, or `between`. `after` and `until` narrow the time.
#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/test.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace polhode {
namespace {

/// A sample on the very edge of a span of time belongs to it.
constexpr double timeSlack = 1e-9;

struct Band {
    double middle;
    double halfWidth;
};

bool coversTime(const QJsonObject& check, double time) {
    return time >= check["after"].toDouble(0) - timeSlack &&
           time <= check["until"].toDouble(infinity) + timeSlack;
}

Band bandOf(const QJsonObject& check, int sample) {
    if (const QJsonValue between = check["between"]; between.isArray()) {
        const double low = between[0].toDouble();
        const double high = between[1].toDouble();
        return {(low + high) / 2, (high - low) / 2};
    }
    const QJsonValue equals = check["equals"];
    return {(equals.isArray() ? equals[sample] : equals).toDouble(std::nan("")),
            check["within"].toDouble()};
}

} // namespace

class ValidationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void followsTheReference_data() {
        QTest::addColumn<QString>("stem");
        const QDir cases(QFINDTESTDATA("cases"));
        QStringList stems;
        for (QDirIterator files(cases.path(), {"*.polhode"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            stems << files.next().section('.', 0, -2);
        }
        QVERIFY(!stems.empty());
        stems.sort();
        for (const QString& stem : stems) {
            QTest::newRow(qPrintable(cases.relativeFilePath(stem))) << stem;
        }
    }

    void followsTheReference() {
        QFETCH(QString, stem);
        QFile file(stem + ".expect.json");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonDocument reference = QJsonDocument::fromJson(file.readAll());
        const QJsonArray checks = reference["expect"].toArray();
        const double rate = reference["rate"].toDouble();
        const int lastSample = qRound(reference["duration"].toDouble() * rate);
        QVERIFY(!checks.empty() && lastSample > 0);

        const Scene scene = readSceneFile((stem + ".polhode").toStdString());
        Simulation simulation(scene);
        for (int sample = 0; sample <= lastSample; ++sample) {
            const double time = sample / rate;
            const Frame frame = simulation.sample(time);
            for (const auto& entry : checks) {
                const QJsonObject check = entry.toObject();
                if (!coversTime(check, time)) {
                    continue;
                }
                const QString name = check["channel"].toString();
                const double value =
                    readChannel(frame, parseChannels(scene, name.toStdString()).at(0));
                const auto [middle, halfWidth] = bandOf(check, sample);
                const QString what = name + QString(" at %1 s").arg(time);
                QVERIFY2(std::abs(value - middle) <= halfWidth,
                         test::describeMiss(qPrintable(what), value, middle, halfWidth));
            }
        }
    }
};

POLHODE_TEST(ValidationTest);

} // namespace polhode

#include "validation_test.moc"
