// Usage: PROGRAM [CLASS [Qt Test arguments]]. With no class, every class runs.
#include "tests/support/test.h"

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using TestApplication = QApplication;
#else
using TestApplication = QCoreApplication;
#endif

int main(int argc, char** argv) {
    const TestApplication application(argc, argv);
    QStringList arguments = QCoreApplication::arguments();
    const std::string wanted = arguments.size() > 1 ? arguments.takeAt(1).toStdString() : "";
    if (!wanted.empty() && !polhode::test::registry().contains(wanted)) {
        qCritical("no test class is named %s", wanted.c_str());
        return 2;
    }
    int failures = 0;
    for (const auto& [name, make] : polhode::test::registry()) {
        if (wanted.empty() || name == wanted) {
            const auto tests = make();
            // moc can miss every slot of a class, with no warning.
            if (tests->metaObject()->methodCount() == QObject::staticMetaObject.methodCount()) {
                qCritical("%s has no tests", name.c_str());
                ++failures;
            }
            failures += QTest::qExec(tests.get(), arguments);
        }
    }
    return failures == 0 ? 0 : 1;
}
