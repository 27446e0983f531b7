#include "physics/core/math.h"
#include "tests/support/workspace.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>

namespace polhode {

class FitCommandTest : public QObject, test::Workspace {
    Q_OBJECT

    static double valueOf(const test::Outcome& fitted, const char* name) {
        return fitted.json().value("parameters")[name]["value"].toDouble();
    }

    test::Outcome fit(const QByteArray& table, const QStringList& options = {},
                      qint64 size = 0) const {
        write("data.csv", table);
        QFile::resize(folder.filePath("data.csv"), std::max<qint64>(size, table.size()));
        return cli(QStringList{"fit", "data.csv"} + options);
    }

    /// From 3000 rpm, by 50 rpm a second, with one missed pulse.
    static QByteArray coastDown() {
        QByteArray table;
        for (int t = 0; t <= 40; ++t) {
            const double rpm = (3000 - 50 * t + 0.01 * std::sin(t * t)) / (t == 25 ? 2 : 1);
            table += QString::asprintf("%d,%.4f\n", t, rpm).toUtf8();
        }
        return table;
    }

private Q_SLOTS:
    void aCoastDownGivesItsLossesInSi() {
        const test::Outcome found =
            fit(coastDown(), {"--unit", "RPM", "--from", "10", "--until", "39"});
        QCOMPARE(found.err, "");
        QCOMPARE(found.json().value("model"), "spin-decay");
        QCOMPARE(found.json().value("points"), 30);
        QCOMPARE(found.json().value("outliers"), 1);
        VERIFY_NEAR(valueOf(found, "w0"), 2500 * pi / 30, 0.01);
        VERIFY_NEAR(valueOf(found, "a"), 50 * pi / 30, 0.01);
        VERIFY_NEAR(found.json().value("half_life").toDouble(), 25, 0.05);
        VERIFY_NEAR(found.json().value("stop_time").toDouble(), 50, 0.05);
        QCOMPARE(fit(coastDown(), {"--keep-all"}).json().value("outliers"), 0);
    }

    void excelsUnicodeTextIsRead() {
        const QString text =
            "Versuch\r\nt (\u00b5s)\tx\tH\u00f6he (cm)\r\n0\t0\t0,5\r\n1\t0\t1,5\r\n2\t0\t2,5\r\n";
        for (const auto encoding :
             {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            QStringEncoder encoder(encoding, QStringEncoder::Flag::WriteBom);
            const test::Outcome found =
                fit(encoder(text), {"--model", "line", "--value", "H\u00f6he"});
            VERIFY_NEAR(valueOf(found, "slope"), 1e4, 1e-6);
            QVERIFY(found.err.startsWith("data.csv: note: skipped 1 line above"));
        }
    }

    void badInputIsOneLineThatNamesTheFile() {
        const std::vector<std::pair<test::Outcome, QString>> refusals{
            {fit(""), "empty"},
            {fit(QByteArray("PK\3\4\0\0", 6)), "not text"},
            {fit(coastDown(), {}, 300'000'000), "250 MB"},
            {fit("0,1\n1,2"), "points"},
            {fit("0\t1,234\n1\t1,100"), "line 1, column 2"},
            {fit(coastDown(), {"--value", "3"}), "no column"},
            {fit(coastDown(), {"--unit", "kg"}), "wrong kind"},
            {fit(coastDown(), {"--from", "soon"}), "--from"},
            {fit(coastDown(), {"--from", "50"}), "0 s to 40 s"}};
        for (const auto& [outcome, cause] : refusals) {
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.err.startsWith("data.csv: ") && outcome.err.contains(cause) &&
                         outcome.err.count('\n') == 1,
                     qPrintable(outcome.err));
        }
        QCOMPARE(fit(coastDown(), {"--model", "cubic"}).status, 2);
    }
};

POLHODE_TEST(FitCommandTest);

} // namespace polhode

#include "fit_command_test.moc"
