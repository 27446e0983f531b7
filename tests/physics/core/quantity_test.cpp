#include "physics/core/math.h"
#include "physics/core/quantity.h"
#include "tests/support/input_error.h"
#include "tests/support/property/property.h"
#include "tests/support/test.h"

#include <bit>

namespace polhode {

class QuantityTest : public QObject {
    Q_OBJECT

    static double read(std::string_view text, Dimension dimension) {
        return parseQuantity(text, siUnit(dimension));
    }
    static QString errorOf(std::string_view text, Dimension dimension) {
        return test::inputErrorOf([&] { read(text, dimension); });
    }

private Q_SLOTS:
    void decimalUnitsGiveTheVeryDouble() {
        using enum Dimension;
        QVERIFY(read("35 g", Mass) == 0.035);
        QVERIFY(read("34.7g", Mass) == 0.0347);
        QVERIFY(read("1e3 g", Mass) == 1);
        QVERIFY(read("140 g cm^2", Inertia) == 1.4e-5);
        QVERIFY(read("2.7 g/cm\u00b3", Density) == 2700);
        QVERIFY(read("5 \u00b5m", Length) == 5e-6);
        QVERIFY(read("2 in", Length) == 0.0508);
        QVERIFY(read("45%", None) == 0.45);
    }

    void readsAnglesAndRates() {
        using enum Dimension;
        QCOMPARE(read("9000 rpm", AngularSpeed), 300 * pi);
        QCOMPARE(read("2 rev/s", AngularSpeed), 4 * pi);
        QCOMPARE(read("15 deg", Angle), pi / 12);
        QCOMPARE(read("15\u00b0", Angle), pi / 12);
        QCOMPARE(read("36 km/h", Speed), 10.0);
        QCOMPARE(read("2 min", Time), 120.0);
        QCOMPARE(read("31 1/s", Rate), 31.0);
        QCOMPARE(read("31/s", Rate), 31.0);
        QCOMPARE(read("50 Hz", Rate), 50.0);
    }

    void readsCommasAndExpressions() {
        using enum Dimension;
        QVERIFY(read("1,5", None) == 1.5);
        QVERIFY(read("2*pi", None) == 2 * pi);
        QVERIFY(read("2*pi rad/s", AngularSpeed) == 2 * pi);
        QVERIFY(read(" 1/2 m ", Length) == 0.5);
        QVERIFY(read("3/1", None) == 3);
        QVERIFY(read("sqrt(2,25) mm", Length) == 0.0015);
        QVERIFY(read("\u22129,81\u00a0m/s\u00b2", Acceleration) == -9.81);
    }

    void whatCanMeanOneThingIsRead() {
        const auto cases = std::to_array<std::pair<const char*, double>>(
            {{"0,125", 0.125},    {",5", 0.5},           {"1234,567", 1234.567},
             {"1.000", 1},        {"1,000.5", 1000.5},   {"1.000,5", 1000.5},
             {"1,000,000", 1e6},  {"1.000.000", 1e6},    {"9 000", 9000},
             {"9'000,5", 9000.5}, {"9 000/60", 150},     {"1 1/2 in", 0.0381},
             {"-1\u00bd", -1.5},  {"5 ft 1 in", 1.5494}, {"1 m + 2 cm", 1.02},
             {"1 + 2 cm", 0.03},  {"3 cm * 2", 0.06},    {"35 Millimetres", 0.035},
             {"2\"", 0.0508},     {"4*cos(60 deg)", 2},  {"max(1,2)", 2},
             {"min(3,2,5)", 2},   {"max(1,5; 1)", 1.5},  {"max(1.5,2)", 2},
             {"-2^2", -4},        {"2^3^2", 512},        {"2^-1*4", 2},
             {"sqrt(4 m^2)", 2},  {"2 m/s * 3 s", 6},    {"if(1 < 2 and not 0, 3, 4)", 3}});
        for (const auto& [text, metres] : cases) {
            QVERIFY2(qFuzzyCompare(read(text, Dimension::Length), metres), text);
        }
        QCOMPARE(read("60 revolutions per minute", Dimension::AngularSpeed), 2 * pi);
        QCOMPARE(read("1 h 30 min", Dimension::Time), 5400.0);
        QCOMPARE(parseQuantity("asin(0.5)", parseUnit("deg", Dimension::Angle)), pi / 6);
    }

    void whatCouldMeanTwoIsRefusedWithBoth() {
        QCOMPARE(errorOf("9,000 rpm", Dimension::AngularSpeed),
                 "\"9,000 rpm\" could mean 9 rpm or 9000 rpm; write one of those");
        for (const char* text : {"1,234", "2*1,500 cm", "max(1,5, 2)", "-12,345", "1-1/2 in"}) {
            const std::vector<std::string> readings = readingsOf(text);
            QVERIFY2(readings.size() == 2 &&
                         errorOf(text, Dimension::Length).contains("could mean"),
                     text);
            QVERIFY(read(readings[0], Dimension::Length) != read(readings[1], Dimension::Length));
        }
    }

    void aBareNumberIsInTheUnitShown() {
        const Unit grams = parseUnit("g", Dimension::Mass);
        QVERIFY(parseQuantity("35", grams) == 0.035);
        QVERIFY(parseQuantity("2 kg", grams) == 2);
        QVERIFY(grams.fromSi(0.0347) == 34.7);
    }

    void everyDimensionReadsItsOwnSymbol() {
        for (int i = 0; i < static_cast<int>(Dimension::FirstUnnamed); ++i) {
            const auto dimension = static_cast<Dimension>(i);
            QVERIFY(read(formatQuantity(0.21, dimension), dimension) == 0.21);
        }
    }

    void refusalsNameTheCause() {
        using enum Dimension;
        QCOMPARE(errorOf("35 mm", Mass), "wrong kind of unit: \"mm\" does not convert to kg");
        QCOMPARE(errorOf("50 Hz", AngularSpeed),
                 "wrong kind of unit: \"Hz\" does not convert to rad/s");
        QCOMPARE(errorOf("35 stone", Mass), "unknown unit \"stone\"");
        QCOMPARE(errorOf("heavy", Mass), "cannot read \"heavy\" as a number");
        QCOMPARE(errorOf("1/0", None), "\"1/0\" is not a finite number");
        QCOMPARE(errorOf("1 m + 2", Length),
                 "it adds or compares a number with a unit and one without");
        for (const char* text :
             {"", "nan", "inf", "1,00.5", "9 00", "1 m + 2 g", "m", "2*", "1 3/2", "1,000,5",
              "sin(1 m)", "(1,2,3)", "1 m cm", "log(2)", "1e999"}) {
            QVERIFY2(errorOf(text, Length) != "no error", text);
        }
    }

    void printedNumbersReadBackExactly() {
        QCOMPARE(formatNumber(0.1), "0.1");
        QCOMPARE(formatNumber(-0.0), "0");
        VERIFY_NO_FAULT(test::faultInCases(2000, [&](test::Dice& dice) {
            const std::uint64_t high = dice.bits();
            if (const auto value = std::bit_cast<double>(high << 32U | dice.bits());
                std::isnormal(value)) {
                EXPECT(read(formatNumber(value), Dimension::None) == value);
            }
        }));
    }
};

POLHODE_TEST(QuantityTest);

} // namespace polhode

#include "quantity_test.moc"
