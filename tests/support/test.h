#pragma once

#include <QObject>
#include <QTest>

#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace polhode::test {

using Factory = std::function<std::unique_ptr<QObject>()>;

inline std::map<std::string, Factory>& registry() {
    static std::map<std::string, Factory> classes;
    return classes;
}

template <class Test>
bool enrol(const char* name) {
    return registry().emplace(name, [] { return std::make_unique<Test>(); }).second;
}

inline QByteArray describeMiss(const char* what, double actual, double expected, double within) {
    return QString::asprintf("%s is %.12g, wanted %.12g +- %.3g", what, actual, expected, within)
        .toUtf8();
}

} // namespace polhode::test

/// Makes a Qt Test class a ctest entry. Stands at the start of a line, where CMake looks for it.
#define POLHODE_TEST(Class) const bool enrolled##Class = polhode::test::enrol<Class>(#Class)

#define VERIFY_NEAR(actual, expected, within)                                                      \
    do {                                                                                           \
        const double nearValue = (actual);                                                         \
        QVERIFY2(std::abs(nearValue - (expected)) <= (within),                                     \
                 polhode::test::describeMiss(#actual, nearValue, expected, within));               \
    } while (false)
