#pragma once

#include "ui/inspector/fields/field.h"

class QToolButton;

namespace polhode::ui {

/// The sign of a top's spin, in the players' words: the buttons "spin.left" and "spin.right".
class SpinDirectionField : public Field {
    Q_OBJECT

public:
    SpinDirectionField(Subject& thing, const std::string& path, const Property& property);

private:
    QToolButton* makeButton(const QString& part, const QString& text, const QString& sentence,
                            double sign);
    void markMixed(const std::vector<Value>& values) override;
    void showValue(const Value& /*value*/, bool /*derived*/) override {}

    QToolButton* left_;
    QToolButton* right_;
};

} // namespace polhode::ui
