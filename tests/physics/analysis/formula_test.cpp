#include "physics/analysis/scene_number.h"
#include "physics/core/error.h"
#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/frame/quantity_table.h"
#include "physics/scene/things.h"
#include "tests/support/test.h"
#include "tests/support/written_scenes.h"

namespace polhode {

/// Reading, checking, saving and editing formulas.
class FormulaTest : public QObject {
    Q_OBJECT

    // The apostrophe in a name is escaped, since moc finds no slots after a lone one in a raw
    // string.
    static Scene laboratory(const std::string& formula = "=1", const std::string& place = "force") {
        return test::inSpace(
            test::ballText("red bob", place == "position" ? '"' + formula + "\", 0, 0" : "3, 0, 0",
                           R"("velocity": [4, 0, 0])"),
            fmt::format(
                R"("parameters": [{{"name": "L", "value": "80 cm"}}, {{"name": "m", "value": 5}},
            {{"name": "g", "value": "=2*m"}}, {{"name": "ω", "value": "3 rad/s"}}, {{"name": "it\u0027s", "value": 7}}],
            "meters": [{{"name": "dial", "formula": "{}"}}],
            "forces": [{{"name": "push", "body": "red bob", "force": ["{}", 0, 0]}}])",
                place == "meter" ? formula : "=1", place == "force" ? formula : "=0"));
    }

private Q_SLOTS:
    void values_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<double>("value");
        QTest::addColumn<QString>("unit");
        const auto row = [](const char* formula, double value, const char* unit) {
            QTest::newRow(formula) << formula << value << unit;
        };
        row("=-m^2", -25, "");
        row("=2^3^2", 512, "");
        row("=2 m", 2, "m");
        row("=2*m", 10, "");
        row("=2 kg*g", 20, "kg");
        row("=L + 2 cm", 0.82, "m");
        row("=max(1,500)", 500, "");
        row("=mod(-1, 3) + 'it''s'", 9, "");
        row("=L*ω", 2.4, "m/s");
        row("=sqrt(L)/sqrt(0.2 m/s^2)", 2, "s");
        row("=2 N * 'red bob'.speed", 8, "W");
        row("=0.5*'red bob'.rigidbody.mass*'red bob'.speed^2", 8, "J");
        row("='red bob'.position.x * 'red bob'.velocity.x", 12, "m^2/s");
        row("=atan2(1, 1)", pi / 4, "rad");
        row("=if(t > 1 or not L < 1 m, 1, L.value)", 0.8, "m");
        row("=world.energy.kinetic", 8, "J");
    }

    void values() {
        QFETCH(QString, formula);
        QFETCH(double, value);
        QFETCH(QString, unit);
        const Scene scene = laboratory(formula.toStdString(), "meter");
        VERIFY_NEAR(test::read(Simulation(scene).frame(), "dial.value"), value, 1e-12);
        QCOMPARE(std::string(siSymbol(quantityOf(scene, {scene.meters[0].id, "value"})->dimension)),
                 unit.toStdString());
        QVERIFY(parseScene(formatScene(scene)) == scene);
    }

    void refusals_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("words");
        int number = 0;
        const auto row = [&](const QString& formula, const char* place, const char* words) {
            QTest::addRow("%d", ++number) << formula << place << words;
        };
        row("='red bob'.speed + 'red bob'.position.x", "meter",
            "dial.formula: \"+\" needs things of one kind, not m/s and m, at character 18");
        row("=L", "force", "push.force.x: it gives m where N is needed");
        row("=L*sin(t*ω)", "force", "it gives m where N is needed");
        row("=sin(L)", "meter", "needs an angle, not m");
        row("=ω*q", "force", "nothing is named \"q\"");
        row("=ω*q", "force", "at character 4");
        row("='red bob'.sped", "force", "speed");
        row("='red bob'", "force", "is not a number");
        row("='red bob'.position", "meter", "name its .x");
        row("=3*t", "position", "red bob.position.x: this sets the start");
        row("=2*'red bob'.acceleration.x", "force", "only a meter can read");
        row("=dial + 1", "meter", "depends on itself");
        row("=1/0", "position", "not a finite number");
        row("=2 L", "position", "an operator, such as *, is missing");
        row("=(1 + 2", "force", "a closing bracket is missing");
        row("=1 +", "force", "a value is missing");
        row("=(1, 2)", "force", "out of place");
        row("='red bob.speed", "force", "not closed");
        row("=open(1)", "force", "unknown function");
        row("=1 $ 2", "force", "no meaning");
        row('=' + QString(200, '(') + '1' + QString(200, ')'), "force", "nested 50 deep");
        row("=1" + QString("+1").repeated(600), "force", "1000 characters");
        row("=0" + QString("+sin(2*t)").repeated(40), "force", "32 sines");
    }

    void refusals() {
        QFETCH(QString, formula);
        QFETCH(QString, place);
        QFETCH(QString, words);
        QString message;
        try {
            laboratory(formula.toStdString(), place.toStdString());
        } catch (const InputError& error) {
            message = error.what();
        }
        QVERIFY2(message.contains(words), qPrintable(message));
    }

    void metersCannotDoubleEachOtherForEver() {
        std::string meters = R"({"name": "m0", "formula": "=t"})";
        for (int i = 1; i < 40; ++i) {
            meters += fmt::format(R"(, {{"name": "m{0}", "formula": "=m{1} + m{1}"}})", i, i - 1);
        }
        QVERIFY_THROWS_EXCEPTION(InputError, test::inSpace("", "\"meters\": [" + meters + ']'));
    }

    void whatIsPlacedFollowsItsParameterThroughSavingAndSweeps() {
        const Scene saved = parseScene(formatScene(test::inSpace(
            test::ballText("bob", R"(0, 0, "=-L")"),
            R"("parameters": [{"name": "L", "value": "80 cm"}], "joints": [{"name": "rod", "type": "rod", "a": "bob"}])")));
        VERIFY_NEAR(Simulation(test::with(saved, {"L.value=2 m"})).sample(0.5).joints[0].restLength,
                    2, 1e-12);
        const SceneNumber length = findNumber(saved, "L.value");
        QVERIFY(length.dimension == Dimension::Length);
        QCOMPARE(withNumbers(saved, {&length, 1}, std::array{0.3}).bodies[0].pose.position.z(),
                 -0.3);
        // A number in its place ends the formula, even if it is the same number.
        QCOMPARE(
            test::with(saved, {"bob.position.z=-0.8", "L.value=2"}).bodies[0].pose.position.z(),
            -0.8);
        QCOMPARE(test::with(saved, {"bob.position.x==L/2"}).bodies[0].pose.position.x(), 0.4);
    }

    void formulasStandInRotationsListsAndDerivedValues() {
        const Scene scene = parseScene(
            R"=({"parameters": [{"name": "a", "value": "60 deg"}, {"name": "r", "value": 0.5}],
        "bodies": [{"name": "b", "shape": {"type": "prism", "outline": [[0, 0], ["=4*r", 0], [0, 1]], "depth": 1},
            "orientation": [1, 0, "=tan(a/2)", 0], "rigidbody": {"linear_damping": "=2*b.rigidbody.mass",
            "inertia": [1, "=3*r", 1]}}]})=");
        const Body& body = scene.bodies[0];
        VERIFY_NEAR((body.pose.orientation * Vec3::UnitX()).x(), 0.5, 1e-12);
        VERIFY_NEAR(body.rigidbody->linearDamping, 2000, 1e-9);
        QCOMPARE((*body.rigidbody->inertia)(1, 1), 1.5);
        QVERIFY(parseScene(formatScene(scene)) == scene);
        VERIFY_NEAR(test::with(scene, {"r.value=0.25"}).bodies[0].rigidbody->linearDamping, 1000,
                    1e-9);
    }

    void aFormulaWaitsForThoseBehindTheNumberThatItNames_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<double>("value");
        const auto row = [](const char* path, double value) {
            QTest::newRow(path) << path << value;
        };
        row("last.material.static_friction", 0.25);
        row("last.shape.parts[0].orientation.x", 0.6);
        row("pivot.rest", 0.25);
        row("heavy.mass", 0.25 + 0.016 + 0.005);
        row("turned.lean", std::atan2(-3.0, 4.0));
        row("coil.rest_length", 2 * std::sin(0.125));
    }

    // Formulas are settled in the order of their things, so the first body's comes before all
    // others.
    void aFormulaWaitsForThoseBehindTheNumberThatItNames() {
        QFETCH(QString, path);
        QFETCH(double, value);
        const QString text = R"({"parameters": [{"name": "k", "value": 0.25}],
        "bodies": [
            {"name": "first", "shape": {"type": "plane"}, "position": ["=1*%1", 0, 0]},
            {"name": "last", "rigidbody": {}, "material": {"friction": "=k"},
             "shape": {"type": "compound", "parts": [
                {"shape": {"type": "sphere", "radius": 1}, "orientation": ["=4*k", "=3*k", 0, 0]}]}}],
        "tops": [
            {"name": "heavy", "tilt": "=k", "layer": {"mass": "=k", "inertia": "=0.001*heavy.mass"}},
            {"name": "turned", "orientation": ["=4*k", "=3*k", "=4*k", 0]}],
        "joints": [
            {"name": "pivot", "type": "hinge", "a": "last", "start": "=k"},
            {"name": "coil", "type": "spring", "stiffness": 1, "a": "heavy",
             "anchor_a": [0, 0, 1], "anchor_b": [0, 0, 1]}]})";
        VERIFY_NEAR(parseScene(text.arg(path).toStdString()).bodies[0].pose.position.x(), value,
                    1e-12);
    }

    void aJointFollowsTheFormulaThatTiltsItsTopThroughSaving() {
        const Scene saved =
            parseScene(formatScene(test::inSpace("",
                                                 R"("tops": [{"name": "top", "tilt": "=0.1"}],
            "joints": [{"name": "rod", "type": "rod", "a": "top", "anchor_a": [0, 0, 1]}])")));
        QVERIFY(!saved.joints[0].length);
    }

    void aFormulaKeepsItsPlaceInATensor() {
        const Scene scene = test::inSpace(test::ballText(
            "bob", "0, 0, 0", R"("inertia": [[2, "=1/8", 0], [0.125, 2, 0], [0, 0, 2]])"));
        QCOMPARE((*scene.bodies[0].rigidbody->inertia)(0, 1), 0.125);
        QVERIFY(formatScene(scene).find(R"([2, "=1/8", 0])") != std::string::npos);
        QVERIFY(parseScene(formatScene(scene)) == scene);
    }

    void renamingRewritesFormulas() {
        const Scene scene = test::with(laboratory("=-m*'red bob'.position.x + 2 m*g"),
                                       {"red bob.name=bob", "m.name=t"});
        QCOMPARE(formulaAt(scene, scene.forces[0].id, "force")->text,
                 "=-'t'*bob.position.x + 2 m*g");
    }

    void aCopyReadsItsOwnBodyAndSharesItsParameters() {
        const Scene before = laboratory("=-m*'red bob'.position.x");
        Scene copies =
            parseScene(formatScene(extractThings(before, std::array{before.bodies[0].id})));
        auto next = static_cast<std::uint32_t>(nextId(before));
        renumberThings(copies, [&] { return Id{next++}; });
        Scene after = before;
        addThings(after, copies);
        followEdit(before, after);
        QCOMPARE(after.parameters.size(), before.parameters.size());
        QCOMPARE(formulaAt(after, after.forces[1].id, "force")->text, "=-m*'red bob 2'.position.x");
    }

    void deletingTakesMetersAlongButSparesAParameterInUse() {
        const Scene before = laboratory("='red bob'.speed", "meter");
        Scene after = before;
        removeThings(after, {before.bodies[0].id});
        followEdit(before, after);
        QVERIFY(after.meters.empty());
        after = before;
        removeThings(after, {before.parameters[1].id});
        QVERIFY_THROWS_EXCEPTION(InputError, followEdit(before, after));
    }

    void aSceneThatStartsLaterKeepsItsTiming() {
        const Scene scene = laboratory("=3*t");
        Simulation whole(scene);
        Scene later = startingFrom(whole.sample(1), scene);
        followEdit(scene, later);
        VERIFY_NEAR(Simulation(later).sample(1).bodies[0].velocity.x(),
                    whole.sample(2).bodies[0].velocity.x(), 1e-9);
    }

    void aNewMeterIsWorkedOutOverOldSamples() {
        const Frame old = Simulation(laboratory()).sample(2);
        const Scene present = laboratory("=2*'red bob'.speed", "meter");
        VERIFY_NEAR(readChannel(old, {present.meters[0].id, "value"}, present), 12, 1e-9);
    }
};

POLHODE_TEST(FormulaTest);

} // namespace polhode

#include "formula_test.moc"
