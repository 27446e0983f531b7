#include "physics/core/math.h"
#include "tests/support/test.h"

namespace polhode {

class ElementaryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sinCosIsGoodToTheLastPlace() {
        constexpr double ulp = std::numeric_limits<double>::epsilon();
        for (int i = -3000; i <= 3000; ++i) {
            const long double x = i * 1.0007e-4;
            const auto [sine, cosine] = math::sinCos(static_cast<double>(x));
            QVERIFY(std::abs(sine - std::sin(x)) <= ulp * std::abs(std::sin(x)));
            QVERIFY(std::abs(cosine - std::cos(x)) <= ulp * std::cos(x));
        }
    }

    /// People type these in formulas and units, and compare the results.
    void wholePowersAndLogarithmsAreExact() {
        double power = 1;
        for (int n = 0; n <= 22; ++n) {
            QVERIFY(math::pow(10, n) == power);
            QVERIFY(math::log10(power) == n);
            QVERIFY(math::log2(std::ldexp(1.0, n)) == n);
            power *= 10;
        }
        QVERIFY(math::pow(-3, 3) == -27);
        QVERIFY(math::sin(pi / 2) == 1);
    }

    void slerpTurnsSteadilyTheShortWay() {
        const Vec3 axis = Vec3(1, 2, 3).normalized();
        const Quat from = turnAbout(Vec3::UnitX(), 0.7);
        const Quat between = slerp(from, turnAbout(axis, 2 * pi - 0.8) * from, 0.25);
        VERIFY_NEAR(between.angularDistance(turnAbout(axis, -0.2) * from), 0, 1e-14);
        VERIFY_NEAR(slerp(from, from, 0.5).angularDistance(from), 0, 1e-15);
    }
};

POLHODE_TEST(ElementaryTest);

} // namespace polhode

#include "elementary_test.moc"
