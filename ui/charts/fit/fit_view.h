#pragma once

#include "ui/charts/fit/fit_job.h"

#include <QString>
#include <QWidget>

class QFormLayout;
class QLabel;

namespace polhode::ui {

class Plot;

/// Shows a fit's verdict, its parameters and its residuals, or else a message.
class FitView : public QWidget {
    Q_OBJECT

public:
    FitView();

    void showMessage(const QString& message);
    /// `outcome` must hold a fit. It is of `curve`, on an axis in the unit `across`.
    void showFit(const FitOutcome& outcome, const Curve& curve, const Unit& across);

    /// What it shows, as plain text.
    const QString& text() const { return text_; }

private:
    void clearRows();
    void drawResiduals();

    QLabel* summary_;
    QFormLayout* rows_;
    Plot* plot_;
    QLabel* scope_;
    std::optional<Curve> residuals_;
    Unit across_;
    QString text_;
};

} // namespace polhode::ui
