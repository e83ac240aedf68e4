"""Back-translation: rewordings of marked answers, made on this machine."""
