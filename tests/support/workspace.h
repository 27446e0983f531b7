#pragma once

#include "tests/support/test.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace polhode::test {

/// What a program left behind.
struct Outcome {
    int status; ///< -1 after a crash or a hang
    QString out;
    QString err;

    QStringList lines() const { return out.split('\n', Qt::SkipEmptyParts); }
    double cell(int row, int column) const {
        return lines().value(row).section(',', column, column).toDouble();
    }
    double lastCell() const { return lines().last().section(',', -1).toDouble(); }
    QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

/// For a test class that runs programs: a temporary folder, which is also their home.
class Workspace {
protected:
    Outcome launch(const QString& program, const QStringList& arguments,
                   const QString& standardOutput = {}) const {
        constexpr int patienceMs = 240'000;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* home : {"PARALLEL_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
            environment.insert(home, folder.path());
        }
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder.path());
        process.setStandardOutputFile(standardOutput);
        process.start(program, arguments);
        const bool exited =
            process.waitForFinished(patienceMs) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    Outcome cli(const QStringList& arguments, const QString& standardOutput = {}) const {
        return launch(POLHODE_CLI, arguments, standardOutput);
    }

    void write(const QString& name, const QByteArray& text) const {
        QFile file(QDir(folder.path()).filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text);
    }

    QString read(const QString& name) const {
        QFile file(QDir(folder.path()).filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : "unreadable";
    }

    QTemporaryDir folder;
};

} // namespace polhode::test
