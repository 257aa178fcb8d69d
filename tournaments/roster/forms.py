from base64 import b64decode

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.roster.sheets import LARGEST_FILE


class RosterForm(forms.Form):
    names = forms.CharField(
        label=_("Paste the names"),
        help_text=_("A list, columns copied from a spreadsheet, or the recipients of a mail."),
        widget=forms.Textarea({"rows": 8}),
        required=False,
        strip=False,
    )
    file = forms.FileField(
        label=_("Or choose a file"), help_text=_("CSV, text or .xlsx, up to 1 MB."), required=False
    )

    def content(self) -> bytes:
        """A new roster, or the one that a preview sends back so that nothing need be stored."""
        if file := self.cleaned_data["file"]:
            return bytes(file.read(LARGEST_FILE + 1))
        return bytes(self.cleaned_data["previewed"] or self.cleaned_data["names"].encode())

    def clean(self) -> None:
        try:
            self.cleaned_data["previewed"] = b64decode(
                self.data.get("previewed", ""), validate=True
            )
        except ValueError:
            raise forms.ValidationError(_("The roster was damaged. Choose it again.")) from None
