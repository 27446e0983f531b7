#include "physics/core/math.h"
#include "physics/core/quantity.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <bit>
#include <random>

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

    void aBareNumberIsInTheUnitShown() {
        const Unit grams = parseUnit("g", Dimension::Mass);
        QVERIFY(parseQuantity("35", grams) == 0.035);
        QVERIFY(parseQuantity("2 kg", grams) == 2);
        QVERIFY(grams.fromSi(0.0347) == 34.7);
    }

    void everyDimensionReadsItsOwnSymbol() {
        for (int i = 0; i <= static_cast<int>(Dimension::RollingDamping); ++i) {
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
        for (const char* text : {"", "nan", "inf", "1,000.5", "9 000", "1 m + 2 cm", "m", "2*"}) {
            QVERIFY2(errorOf(text, Length) != "no error", text);
        }
    }

    void printedNumbersReadBackExactly() {
        QCOMPARE(formatNumber(0.1), "0.1");
        QCOMPARE(formatNumber(-0.0), "0");
        std::mt19937_64 random(1);
        for (int i = 0; i < 2000; ++i) {
            if (const auto value = std::bit_cast<double>(random()); std::isnormal(value)) {
                QVERIFY(read(formatNumber(value), Dimension::None) == value);
            }
        }
    }
};

POLHODE_TEST(QuantityTest);

} // namespace polhode

#include "quantity_test.moc"
