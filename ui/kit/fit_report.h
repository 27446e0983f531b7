#pragma once

#include "physics/analysis/fit.h"
#include "physics/core/units.h"
#include "physics/scene/things.h"

#include <QCoreApplication>
#include <QList>
#include <QString>

namespace polhode::ui {

/// A fit in words, and in the units of its chart.
class FitReport {
    Q_DECLARE_TR_FUNCTIONS(FitReport)

public:
    struct Row {
        QString name;
        QString value;
    };

    FitReport(const Fit& fit, const Unit& across, const Unit& value);

    static QString nameOf(FitModel model);
    static QString equationOf(FitModel model);

    /// That the model does not suit the data, or else what a spin lost its energy to. May be empty.
    const QString& verdict() const { return verdict_; }
    const QList<Row>& rows() const { return rows_; }

private:
    QString verdict_;
    QList<Row> rows_;
};

} // namespace polhode::ui
