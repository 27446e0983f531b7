#include "tests/support/workspace.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace polhode {

/// Three experiments of a first course, from the command line.
class ClassroomCommandsTest : public QObject, test::Workspace {
    Q_OBJECT

    static double cell(const QString& row, int column) {
        return row.section(',', column, column).toDouble();
    }

private Q_SLOTS:
    void gComesFromTSquaredAgainstL() {
        const test::Outcome sweep =
            cli({"sweep", "example:lesson-pendulum", "--vary", "L.value=0.2..1:5", "--measure",
                 "period:bob.position.x", "--column", "T2=period^2"});
        QCOMPARE(sweep.lines().front(), "L.value (m),period:bob.position.x (s),T2 (s^2)");
        write("swings.csv", sweep.out.toUtf8());
        const test::Outcome fit = cli({"fit", "swings.csv", "--against", "L.value", "--value", "T2",
                                       "--result", "g=4*pi^2/slope"});
        QCOMPARE(fit.err, "");
        const QJsonValue g = QJsonDocument::fromJson(fit.out.toUtf8())["results"]["g"];
        VERIFY_NEAR(g["value"].toDouble(), 9.81, 9.81e-3);
        QVERIFY(g["error"].toDouble() > 0 && g["error"].toDouble() < 1e-3);
        QCOMPARE(g["unit"].toString(), "m/s^2");
    }

    void theRangeGoesAsTheSineOfTwiceTheAngle() {
        const QStringList rows =
            cli({"sweep", "example:lesson-projectiles", "--vary", "angle.value=15..75 deg:5",
                 "--measure", "final:ball.position.x"})
                .lines();
        QCOMPARE(rows.size(), 6);
        for (const QString& row : rows.mid(1)) {
            VERIFY_NEAR(cell(row, 1), 16 * std::sin(2 * cell(row, 0)) / 9.81, 1e-9);
        }
    }

    void theResonanceCurveIsThatOfTheory() {
        const QStringList rows =
            cli({"sweep", "example:lesson-resonance", "--vary", "w.value=6..10:5", "--measure",
                 "amplitude:mass.position.x", "--from", "40", "--duration", "45"})
                .lines();
        QCOMPARE(rows.size(), 6);
        for (const QString& row : rows.mid(1)) {
            const double w = cell(row, 0);
            VERIFY_NEAR(cell(row, 1) * std::hypot(32 - 0.5 * w * w, 0.25 * w), 0.3, 3e-4);
        }
    }

    void aRunEndsWithOneRowAtItsStop() {
        const auto rowsWith = [this](const QString& stop, const char* duration) {
            return cli({"run", "example:lesson-projectiles", "--set", "world.stop_when==" + stop,
                        "--rate", "10", "--duration", duration})
                .lines();
        };
        QCOMPARE(rowsWith("t > 0.2", "1").size(), 4);
        const QStringList late = rowsWith("t > 0.2345", "0.25");
        QCOMPARE(late.size(), 5);
        VERIFY_NEAR(cell(late.back(), 0), 0.2345, 1e-11);
    }
};

POLHODE_TEST(ClassroomCommandsTest);

} // namespace polhode

#include "classroom_commands_test.moc"
