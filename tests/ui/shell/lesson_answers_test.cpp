#include "physics/io/setting.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/lesson.h"
#include "resources/examples/examples.h"
#include "tests/support/test.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace polhode::ui {

/// Does each lesson as a pupil would, by its sliders and meters, and holds the result against the
/// number that its notes give in bold.
class LessonAnswersTest : public QObject {
    Q_OBJECT

    /// One run of a lesson, to its stop or else to a time.
    class Trial {
    public:
        Trial(const std::string& lesson, const std::vector<std::string>& sliders, double seconds) {
            Scene scene = openScene("example:" + lesson);
            applySettings(scene, sliders, {});
            frame_ = Simulation(scene).sample(seconds, Stops::Heed);
        }

        double operator[](const char* channel) const {
            return readChannel(frame_, parseChannels(*frame_.scene, channel).at(0));
        }

    private:
        Frame frame_;
    };

    using Run = std::function<Trial(const std::vector<std::string>& sliders, double seconds)>;

    /// The frequency at which the velocity swings most.
    static double resonance(const Run& run) {
        const auto energyAt = [&](double w) {
            const Trial trial = run({fmt::format("w.value={}", w)}, 30);
            return square(trial["mass.velocity.x"]) + square(w * trial["mass.position.x"]);
        };
        return std::ranges::max({7.8, 7.9, 8.0, 8.1, 8.2}, {}, energyAt);
    }

    static const std::map<std::string, double (*)(const Run&)>& methods() {
        static const std::map<std::string, double (*)(const Run&)> all{
            {"lesson-free-fall",
             [](const Run& run) {
                 const Trial trial = run({"h.value=0.7"}, 5);
                 return trial["gate.speed"] / trial["gate.time"];
             }},
            {"lesson-projectiles",
             [](const Run& run) {
                 const auto range = [&](int degrees) {
                     return run({fmt::format("angle.value={} deg", degrees)}, 5)["distance.value"];
                 };
                 return range(45) > std::max(range(44), range(46)) ? range(45) : 0;
             }},
            {"lesson-second-law",
             [](const Run& run) {
                 const Trial trial = run({"F.value=3"}, 5);
                 return 3 * (trial["B.time"] - trial["A.time"]) /
                        (trial["B.speed"] - trial["A.speed"]);
             }},
            {"lesson-friction",
             [](const Run& run) {
                 const auto slides = [&](const char* angle) {
                     return run({std::string("angle.value=") + angle}, 1)["block.speed"] > 1e-3;
                 };
                 return !slides("19.25 deg") && slides("19.35 deg") ? std::tan(19.3 * pi / 180) : 0;
             }},
            {"lesson-pulleys", [](const Run& run) { return run({}, 5)["tension.value"]; }},
            {"lesson-collisions",
             [](const Run& run) {
                 const Trial trial = run({"e.value=0.4"}, 5);
                 return (1 - trial["blue.velocity.x"]) / trial["orange.velocity.x"];
             }},
            {"lesson-track-energy",
             [](const Run& run) {
                 return std::sqrt(25 - square(run({"v.value=5"}, 5)["top.speed"]));
             }},
            {"lesson-circular-motion",
             [](const Run& run) { return run({"v.value=4"}, 1)["tension.value"]; }},
            {"lesson-pendulum",
             [](const Run& run) { return square(2 / run({"L.value=1"}, 5)["gate.period"]); }},
            {"lesson-resonance", [](const Run& run) { return 0.5 * square(resonance(run)); }},
            {"lesson-rotational-inertia",
             [](const Run& run) {
                 const Trial trial = run({"torque.value=0.3"}, 5);
                 return 0.3 * trial["time.value"] / trial["spin.value"];
             }},
            {"lesson-angular-momentum", [](const Run& run) { return run({}, 20)["puck.speed"]; }},
            {"lesson-orbits",
             [](const Run& run) {
                 const Trial trial = run({"r.value=0.6"}, 5);
                 return 4 * pi * pi * std::pow(trial["radius.length"], 3) /
                        (0.001 * square(trial["year.value"]));
             }},
            {"lesson-buoyancy",
             [](const Run& run) {
                 return 900 * run({"liquid.value=900"}, 10)["depth.value"] / 0.2;
             }},
            {"lesson-spin-decay", [](const Run& run) { return run({}, 60)["time.value"]; }},
        };
        return all;
    }

private Q_SLOTS:
    void theAnswerIsWhatThePupilFinds_data() {
        QTest::addColumn<QString>("name");
        for (const Example& example : examples()) {
            if (example.isLesson) {
                QTest::newRow(example.name.c_str()) << QString::fromStdString(example.name);
            }
        }
    }

    void theAnswerIsWhatThePupilFinds() {
        QFETCH(QString, name);
        const std::string lesson = name.toStdString();
        const Scene scene = openScene("example:" + lesson);
        const QString notes = QString::fromStdString(scene.notes);
        QVERIFY(isLocked(scene) && notes.section("## To do", 0, 0).contains('?'));
        static const QRegularExpression bold(R"(\*\*(\d+(?:\.(\d+))?))");
        const QRegularExpressionMatch answer = bold.match(notes.section("## Answer", 1));
        QVERIFY(answer.hasMatch());

        const double found =
            methods().at(lesson)([&](const std::vector<std::string>& sliders, double seconds) {
                return Trial(lesson, sliders, seconds);
            });
        // To one unit in the last digit that the notes give.
        VERIFY_NEAR(found, answer.captured(1).toDouble(), std::pow(0.1, answer.capturedLength(2)));
    }
};

POLHODE_TEST(LessonAnswersTest);

} // namespace polhode::ui

#include "lesson_answers_test.moc"
